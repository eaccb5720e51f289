package io.pumphouse.planner.resolve;

import io.pumphouse.crds.OptionStatus;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.QueueOptions;
import io.pumphouse.planner.api.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A writer with {@code remote: true}. Its own sink is checked, and listed in status for the agent, but only the port for
 * that agent goes into the plan. So no secret of the sink reaches the pod, or anyone who holds the port's token.
 *
 * @param options of the sink, and with their prefix those of the port
 */
record RemoteWriter(ForeignEnd port, List<OptionStatus> options) {
    /** The writer's options that are meant for its sink. */
    static Layer forSink(Layer own) {
        return part(own, own.settings().stream().filter(setting -> !QueueOptions.concernsAgent(setting.name())));
    }

    private static Layer forPort(Layer own) {
        return part(
                own,
                own.settings().stream()
                        .filter(setting -> QueueOptions.concernsAgent(setting.name()))
                        .map(setting -> new Setting(
                                setting.name().substring(QueueOptions.AGENT_PREFIX.length()),
                                setting.value(),
                                setting.source(),
                                setting.origin(),
                                setting.field())));
    }

    private static Layer part(Layer whole, Stream<Setting> settings) {
        return new Layer(settings.toList(), whole.incomplete(), whole.accepted());
    }

    static RemoteWriter of(Inputs inputs, Attachment attachment, Layer own, ForeignEnd sink, Findings findings) {
        // The warnings are about a pod, where this sink does not run.
        sink.findings().errors().forEach(findings::error);
        String type = sink.server().connector().type();
        if (QueueOptions.holdsRows(type)) {
            findings.error(
                    Reason.INVALID_SPEC,
                    "the " + type + " connector holds its rows for a reader already; remove remote",
                    "remote");
        }
        LoneEnd.refuseQuery(sink, findings);
        ForeignEnd port = OptionMerge.merge(
                inputs,
                new Attachment(
                        attachment.owner(),
                        Server.prebuilt(QueueOptions.AGENT_SERVER, inputs).orElseThrow(),
                        forPort(own),
                        new SavedOptions("", Map.of()),
                        attachment.columns(),
                        "",
                        null,
                        attachment.generatedToken()),
                Direction.SINK);
        findings.addAll(port.findings());
        List<OptionStatus> options = new ArrayList<>(sink.options());
        options.add(new OptionStatus(QueueOptions.AGENT_IO, type, sink.server().label()));
        port.options()
                .forEach(option -> options.add(
                        new OptionStatus(QueueOptions.AGENT_PREFIX + option.name(), option.value(), option.origin())));
        options.sort(Comparator.comparing(OptionStatus::name));
        return new RemoteWriter(withLimitsOf(sink, port), options);
    }

    /** It is the runtime that ends a sink's transactions. */
    private static ForeignEnd withLimitsOf(ForeignEnd sink, ForeignEnd port) {
        Map<String, Effective> effective = new TreeMap<>(sink.effective());
        effective.keySet().removeIf(name -> !name.matches("TRANSACTION_ROW(TIME)?_LIMIT"));
        effective.putAll(port.effective());
        return new ForeignEnd(
                port.server(),
                port.format(),
                port.namesFormat(),
                port.table(),
                effective,
                port.findings(),
                port.options(),
                port.listener());
    }
}
