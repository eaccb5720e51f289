package io.pumphouse.planner.change;

import static java.util.Objects.requireNonNull;

import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.Listener;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Verdict;
import io.pumphouse.planner.api.Verdict.Standing;
import io.pumphouse.planner.api.Writeback;
import io.pumphouse.planner.graph.Node;
import io.pumphouse.planner.resolve.Checked;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.Reach;
import io.pumphouse.planner.resolve.ResolvedMember;
import io.pumphouse.planner.resolve.Resolver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The versions that are in force, and why the other edits are held. */
final class Decision {
    /** More would not fit a condition; the verdict lists them all. */
    private static final int ERRORS_IN_MESSAGE = 3;

    private final Layout layout;
    private final Resolver resolver;
    private final Map<ResourceId, List<Problem>> held;

    Decision(Layout layout, Map<ResourceId, List<Problem>> held) {
        this.layout = layout;
        this.resolver = layout.trial.resolver;
        this.held = held;
    }

    Outcome outcome(Instant now) {
        Inputs inputs = resolver.inputs();
        Rollout rollout = new Rollout(layout, now);
        Map<ResourceId, Set<Direction>> used = usedDirections();
        Map<ResourceId, Verdict> verdicts = new TreeMap<>();
        Map<ResourceId, Definition> definitions = new TreeMap<>();
        Map<ResourceId, MemberHistory> members = layout.trial.histories.deleted(inputs);
        Map<QualifiedName, Writeback> writebacks = new TreeMap<>();
        for (ResourceId id : inputs.ids()) {
            Checked checked = resolver.checked(id, used.getOrDefault(id, Set.of()));
            List<Problem> errors =
                    id.isMember() ? layout.errors(id) : checked.findings().errors();
            verdicts.put(id, verdict(id, checked, errors, rollout));
            Definition accepted = errors.isEmpty() ? resolver.definition(id) : inputs.accepted(id);
            if (accepted != null) {
                definitions.put(id, accepted);
            }
            if (errors.isEmpty() && checked.writeback() != null) {
                writebacks.put(id.writebackSecret(), checked.writeback());
            }
            if (id.isMember()) {
                members.put(id, rollout.history(id));
                noteStreams(id, errors);
            }
        }
        Map<QualifiedName, RuntimePlan> plans = rollout.plans();
        Map<QualifiedName, PumpRuntimeSpec> runtimes = new TreeMap<>();
        plans.keySet().forEach(name -> runtimes.put(name, resolver.runtime(name).spec()));
        return new Outcome(
                plans,
                runtimes,
                verdicts,
                new Accepted(Accepted.VERSION, definitions, members),
                writebacks,
                listeners(plans.keySet()),
                rollout.planAgainAt());
    }

    /** A stream is judged in the directions in which it is used, and its pipeline waits for a started user that is broken. */
    private void noteStreams(ResourceId id, List<Problem> errors) {
        ResolvedMember member = resolver.member(id);
        Reach reach = resolver.inputs().reach(id.namespace());
        member.links().streams().forEach((stream, directions) -> {
            directions.forEach(direction -> reach.use(stream, direction));
            if (member.started() && !errors.isEmpty()) {
                reach.use(stream, id);
            }
        });
    }

    private Map<QualifiedName, List<Listener>> listeners(Set<QualifiedName> runtimes) {
        Map<QualifiedName, List<Listener>> listeners = new TreeMap<>();
        for (Node node : layout.nodes().values()) {
            if (node.valid() && runtimes.contains(node.footprint().runtime())) {
                resolver.member(node.id())
                        .listeners()
                        .forEach(listener -> listeners
                                .computeIfAbsent(node.footprint().runtime(), unused -> new ArrayList<>())
                                .add(listener));
            }
        }
        listeners.replaceAll((runtime, all) -> all.stream()
                .distinct()
                .sorted(Comparator.comparing(Listener::owner))
                .toList());
        return listeners;
    }

    private Map<ResourceId, Set<Direction>> usedDirections() {
        Map<ResourceId, Set<Direction>> used = new HashMap<>();
        resolver.inputs().ids().stream()
                .filter(ResourceId::isMember)
                .forEach(id -> resolver.member(id)
                        .links()
                        .streams()
                        .forEach((stream, directions) -> used.computeIfAbsent(
                                        stream, unused -> EnumSet.noneOf(Direction.class))
                                .addAll(directions)));
        return used;
    }

    /** Takes the errors of the version in force. */
    private Verdict verdict(ResourceId id, Checked checked, List<Problem> errorsInForce, Rollout rollout) {
        List<Problem> errors = Stream.concat(held.getOrDefault(id, List.of()).stream(), errorsInForce.stream())
                .distinct()
                .sorted(Comparator.comparing(error -> error.reason().isMissingReference()))
                .toList();
        List<Problem> notes = id.isMember() ? heldDependencies(id) : List.of();
        Problem waiting = id.isMember() && errors.isEmpty() ? rollout.waitingFor(id) : null;

        Standing standing = waiting == null ? Standing.VALID : Standing.WAITING;
        Reason reason = waiting == null ? Reason.VALID : waiting.reason();
        String message = waiting == null ? "" : waiting.message();
        if (!errors.isEmpty()) {
            reason = errors.get(0).reason();
            message = describe(errors, notes);
            if (errorsInForce.isEmpty()) {
                standing = Standing.EDIT_HELD;
                message = "the edit is held, and the last accepted spec stays in force: " + message;
            } else {
                standing = reason.isMissingReference() ? Standing.MISSING_REFERENCE : Standing.INVALID;
            }
        }
        List<Problem> warnings = Stream.concat(checked.findings().warnings().stream(), notes.stream())
                .toList();
        return new Verdict(
                standing,
                reason,
                message,
                errors,
                warnings,
                checked.options(),
                id.isMember() ? member(id, rollout) : null);
    }

    private static String describe(List<Problem> errors, List<Problem> notes) {
        String more =
                errors.size() > ERRORS_IN_MESSAGE ? " (and " + (errors.size() - ERRORS_IN_MESSAGE) + " more)" : "";
        return Stream.concat(errors.stream().limit(ERRORS_IN_MESSAGE), notes.stream())
                        .map(Problem::describe)
                        .collect(Collectors.joining(" | "))
                + more;
    }

    private List<Problem> heldDependencies(ResourceId id) {
        return resolver.member(id).links().dependencies().stream()
                .filter(held::containsKey)
                .map(dependency -> {
                    Problem cause = requireNonNull(held.get(dependency)).get(0);
                    // What is wrong in another namespace is for its owners to read.
                    boolean ours =
                            dependency.name().namespace().equals(id.name().namespace());
                    return Problem.at(
                            cause.reason(),
                            "it uses the last accepted spec of " + dependency + ", whose edit is held"
                                    + (ours ? ": " + cause.describe() : ""));
                })
                .toList();
    }

    private Verdict.Member member(ResourceId id, Rollout rollout) {
        ResolvedMember member = resolver.member(id);
        Node node = layout.nodes().get(id);
        QualifiedName runtime =
                node == null ? member.links().runtime() : node.footprint().runtime();
        return new Verdict.Member(
                member.links().from(), member.links().into(), runtime, member.started(), rollout.isRunning(id));
    }
}
