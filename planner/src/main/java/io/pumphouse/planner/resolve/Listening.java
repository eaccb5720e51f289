package io.pumphouse.planner.resolve;

import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.ListenerSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.ListenerOptions;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Workers;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.planner.api.GeneratedToken;
import io.pumphouse.planner.api.Listener;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rules for one direction of a stream or writer whose connector can listen. */
record Listening(
        ListenerSpec spec,
        Attachment attachment,
        Direction direction,
        Map<String, Effective> effective,
        Findings findings) {
    private static final int FIRST_UNPRIVILEGED = 1024;
    private static final Set<Integer> PORTS_OF_POD = Set.of(
            RuntimeReport.PORT,
            Monitoring.PORT,
            Workers.DATA_PORT,
            Workers.TASK_MANAGER_RPC_PORT,
            Workers.JOB_MANAGER_RPC_PORT,
            Workers.BLOB_PORT);

    /** What the Secret of a {@link GeneratedToken} holds, if there is one. */
    static @Nullable Setting generatedToken(Inputs inputs, ResourceId owner) {
        QualifiedName name = owner.tokenSecret();
        Secret secret = inputs.resources.secrets().get(name);
        if (secret == null || !LayerReader.hasLabel(secret, GeneratedToken.LABEL)) {
            return null;
        }
        try {
            String token = LayerReader.decode(secret).getOrDefault(GeneratedToken.KEY, "");
            return new Setting(
                    GeneratedToken.KEY, token.strip(), Setting.Source.SECRET, "Secret " + name, List.of("spec"));
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    /** Null if it does not listen, or is in error. A generated token is added to the options, and only a listener's. */
    @Nullable
    Listener resolve(PlanningMode mode) {
        Map<String, OptionValue> values = new TreeMap<>();
        effective.forEach((name, each) -> {
            if (each.setting().source() != Setting.Source.ABSENT_SECRET) {
                values.put(name, each.value());
            }
        });
        Options options = new Options(values);
        Effective port = effective.get(spec.port().name());
        Optional<String> misuse = findings.isClean() && !attachment.isIncomplete() && (port == null || !port.isSecret())
                ? spec.problem(direction, options)
                : Optional.empty();
        if (misuse.isPresent()) {
            refuse(misuse.get());
            return null;
        }
        if (port == null && !spec.listens(direction, options)) {
            requireAddress();
            return null;
        }
        spec.otherwise().stream()
                .filter(effective::containsKey)
                .findFirst()
                .ifPresent(name -> refuse(
                        name + " says where to connect and " + spec.port().name() + " where to listen; keep one"));
        if (port != null && port.isSecret()) {
            refuse(spec.port().name() + " is shown in status and in a Service, so it cannot come from a Secret;"
                    + " set it in options");
        }
        if (!findings.isClean()) {
            return null;
        }
        int number = (int) options.integer(spec.port());
        if (mode != PlanningMode.LOCAL && (number < FIRST_UNPRIVILEGED || PORTS_OF_POD.contains(number))) {
            refuse("port " + number + (number < FIRST_UNPRIVILEGED ? " is only for root" : " is one that the pod uses")
                    + "; set " + spec.port().name() + " to another, such as 9000");
            return null;
        }
        Effective host = effective.get(ListenerOptions.HOST.name());
        return new Listener(
                attachment.owner(),
                direction,
                spec.scheme(options),
                host == null ? options.text(ListenerOptions.HOST) : host.value().toString(),
                number,
                token(options));
    }

    private Listener.Token token(Options options) {
        if (!spec.asksForToken(options)) {
            return Listener.Token.NOT_ASKED;
        }
        if (effective.containsKey(GeneratedToken.KEY)) {
            return Listener.Token.GIVEN;
        }
        Setting generated = attachment.generatedToken();
        if (generated == null) {
            return Listener.Token.WANTED;
        }
        effective.put(GeneratedToken.KEY, new Effective(ListenerOptions.TOKEN, generated, false));
        return Listener.Token.GENERATED;
    }

    private void requireAddress() {
        if (attachment.isIncomplete()) {
            return;
        }
        String where = attachment.server().holdsSecrets() ? "on the ForeignServer" : "in options";
        String orListen =
                spec.port().appliesTo(direction) ? ", or set " + spec.port().name() + " to listen" : "";
        spec.otherwise().stream()
                .filter(name -> !effective.containsKey(name))
                .forEach(name -> findings.error(
                        Reason.INVALID_OPTION,
                        "option " + name + " is required to " + (direction == Direction.SOURCE ? "read" : "write")
                                + "; set it " + where + orListen,
                        "options"));
    }

    private void refuse(String message) {
        Effective port = effective.get(spec.port().name());
        if (port == null || port.trusted()) {
            findings.error(Reason.INVALID_OPTION, message, "options");
        } else {
            findings.error(port.setting().problem(Reason.INVALID_OPTION, message));
        }
    }
}
