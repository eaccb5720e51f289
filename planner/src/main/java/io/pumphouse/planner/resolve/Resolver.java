package io.pumphouse.planner.resolve;

import static java.util.Objects.requireNonNull;

import io.pumphouse.crds.ErrorPolicy;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.crds.Shareable;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.PrebuiltServer;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Spelling;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves resources on demand, with the held ones at their accepted version and the rest as they are now. */
public final class Resolver {
    final Inputs inputs;
    private final Predicate<ResourceId> held;
    private final Map<ResourceId, ResolvedServer> servers = new HashMap<>();
    private final Map<String, Optional<Server>> prebuilt = new HashMap<>();
    private final Map<ResourceId, ResolvedStream> streams = new HashMap<>();
    private final Map<ResourceId, ResolvedMember> members = new HashMap<>();
    private final Map<QualifiedName, ResolvedRuntime> runtimes = new HashMap<>();

    /** The answer of {@code held} must not change while this is in use. */
    public Resolver(Inputs inputs, Predicate<ResourceId> held) {
        this.inputs = inputs;
        this.held = held;
    }

    public Inputs inputs() {
        return inputs;
    }

    public Definition definition(ResourceId id) {
        return held.test(id) ? requireNonNull(inputs.accepted(id)) : inputs.current(id);
    }

    public boolean exists(ResourceId id) {
        return inputs.resources.declared().containsKey(id);
    }

    /** Takes the directions in which pumps use it, if it is a stream. */
    public Checked checked(ResourceId id, Set<Direction> used) {
        return switch (id.kind()) {
            case SERVER -> server(id).checked();
            case STREAM -> stream(id).checked(used);
            case PUMP, WRITER -> member(id).checked();
            case RUNTIME -> Checked.bare(runtime(id.name()).findings());
        };
    }

    public ResolvedMember member(ResourceId id) {
        return members.computeIfAbsent(
                id,
                unused -> id.kind() == ResourceKind.PUMP
                        ? new PumpResolution(this, id, definition(id)).resolve()
                        : WriterResolution.resolve(this, id, definition(id)));
    }

    /** One that is not declared has the default spec. */
    public ResolvedRuntime runtime(QualifiedName name) {
        ResourceId id = new ResourceId(ResourceKind.RUNTIME, name);
        return runtimes.computeIfAbsent(
                name,
                unused -> ResolvedRuntime.of(
                        name, exists(id) ? (PumpRuntimeSpec) definition(id).spec() : PumpRuntimeSpec.DEFAULT));
    }

    /**
     * What forbids a valid member to run in a runtime. The plan is a Secret of the runtime's namespace, so a stream that is
     * shared, or a writer that follows its feeders, must not carry a server's secrets further than the server is shared.
     */
    public List<Problem> placementErrors(ResolvedMember member, QualifiedName runtime) {
        Set<Problem> errors = new LinkedHashSet<>();
        String field = member.id().kind() == ResourceKind.PUMP ? "sql" : "server";
        ResourceId host = new ResourceId(ResourceKind.RUNTIME, runtime);
        for (ForeignEnd end : member.foreignEnds()) {
            ResourceId server = end.server().id();
            if (server != null && end.server().holdsSecrets() && !isShared(server, runtime.namespace())) {
                errors.add(Problem.at(
                        Reason.NOT_SHARED,
                        "it runs in " + host + ", where the secrets of " + server + " may not go; add "
                                + runtime.namespace() + " to that server's sharedWith",
                        field));
            }
            if (end.drawsOnPod() && isGuest(member.id(), runtime)) {
                errors.add(Problem.at(
                        Reason.NOT_SHARED,
                        "it would use the identity or the volumes of " + host + "; add "
                                + member.id().namespace() + " to that runtime's sharedWith",
                        field));
            }
            if (end.listener() != null && isGuest(member.id(), runtime)) {
                errors.add(Problem.at(
                        Reason.NOT_SHARED,
                        "it would open a port of " + host + "; add "
                                + member.id().namespace() + " to that runtime's sharedWith",
                        field));
            }
            if (end.usesFiles()
                    && inputs.mode() != PlanningMode.LOCAL
                    && runtime(runtime).hidesFilesFromWorkers()) {
                errors.add(Problem.at(
                        Reason.INVALID_SPEC,
                        "it uses files, and the workers of " + host + " have no volume for them in common; give that"
                                + " runtime dataVolumes on a ReadWriteMany claim, or one worker",
                        field));
            }
        }
        return List.copyOf(errors);
    }

    /** Whether a member is in a runtime that is not shared with it, as a writer may be that follows its feeders. */
    public boolean isGuest(ResourceId member, QualifiedName runtime) {
        return !isShared(new ResourceId(ResourceKind.RUNTIME, runtime), member.namespace());
    }

    private ResolvedServer server(ResourceId id) {
        return servers.computeIfAbsent(id, unused -> ResolvedServer.of(inputs, id, definition(id)));
    }

    ResolvedStream stream(ResourceId id) {
        return streams.computeIfAbsent(id, unused -> ResolvedStream.of(this, id, definition(id)));
    }

    /** The server that a stream or writer names, or null with an error among the findings. */
    @Nullable
    Server serverFor(ResourceId user, String reference, Set<ResourceId> dependencies, Findings findings) {
        Optional<Server> builtIn = prebuilt.computeIfAbsent(reference, name -> Server.prebuilt(name, inputs));
        if (builtIn.isPresent()) {
            return builtIn.get();
        }
        ResourceId id = new ResourceId(ResourceKind.SERVER, Names.reference(reference, user.namespace()));
        dependencies.add(id);
        Stream<String> prebuiltNames = inputs.catalog.connectors().stream()
                .flatMap(connector -> connector.prebuilt().stream())
                .map(PrebuiltServer::name);
        Problem refusal = refusal(user, id, prebuiltNames, "server");
        if (refusal != null) {
            findings.error(refusal);
            return null;
        }
        ResolvedServer resolved = server(id);
        if (resolved.server() == null) {
            findings.error(broken(id, resolved.checked().findings(), "server"));
        }
        return resolved.server();
    }

    /** Notes that a member uses a stream which it may see, and says what is wrong with the stream for that. */
    @Nullable
    Problem use(ResourceId id, Direction direction, Links links, String field) {
        ResolvedStream stream = stream(id);
        links.dependencies.add(id);
        links.dependencies.addAll(stream.dependencies());
        links.streams
                .computeIfAbsent(id, unused -> EnumSet.noneOf(Direction.class))
                .add(direction);
        Findings findings = stream.findings(direction);
        if (findings.isClean()) {
            return null;
        }
        links.causes.put(id, findings.errors());
        return broken(id, findings, field);
    }

    /** Why one resource cannot refer to another, or null if it can. */
    @Nullable
    Problem refusal(ResourceId user, ResourceId target, Stream<String> builtIn, String field) {
        if (!inputs.namespaces.includes(target.namespace())) {
            return Problem.at(
                    Reason.MISSING_REFERENCE,
                    "the operator does not watch the namespace " + target.namespace() + ", so "
                            + target.name().name() + " cannot be used; have an admin add it to the watched namespaces",
                    field);
        }
        inputs.noteUse(user.namespace(), target);
        if (!exists(target)) {
            Stream<String> visible = inputs.declaredIn(target.namespace()).stream()
                    .filter(id -> id.kind() == target.kind())
                    .filter(id -> isShared(id, user.namespace()))
                    .map(id -> id.name().name());
            String hint = Spelling.hint(target.name().name(), Stream.concat(builtIn, visible))
                    .map(text -> field.equals("sql") ? text.replace('-', '_') : text)
                    .orElse("; create it");
            return Problem.at(Reason.MISSING_REFERENCE, target + " does not exist" + hint, field);
        }
        return isShared(target, user.namespace())
                ? null
                : Problem.at(
                        Reason.NOT_SHARED,
                        target + " is not shared with this namespace; add " + user.namespace() + " to its sharedWith",
                        field);
    }

    /** Sharing is withdrawn at once, even by an edit that is held. */
    public boolean isShared(ResourceId id, String namespace) {
        inputs.noteUse(namespace, id);
        return id.namespace().equals(namespace)
                || (exists(id) && shares(definition(id), namespace) && shares(inputs.current(id), namespace));
    }

    private static boolean shares(Definition definition, String namespace) {
        return ((Shareable) definition.spec())
                .sharedWith().stream().anyMatch(each -> "*".equals(each) || namespace.equals(each));
    }

    static Problem broken(ResourceId dependency, Findings findings, String field) {
        return Problem.at(Reason.MISSING_REFERENCE, dependency + " cannot be used: " + findings.summary(), field);
    }

    static OnError onError(@Nullable ErrorPolicy policy) {
        return policy == ErrorPolicy.STOP ? OnError.STOP : OnError.DEAD_LETTER;
    }
}
