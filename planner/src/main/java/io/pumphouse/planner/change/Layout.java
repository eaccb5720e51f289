package io.pumphouse.planner.change;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.graph.Cycles;
import io.pumphouse.planner.graph.Flow;
import io.pumphouse.planner.graph.Node;
import io.pumphouse.planner.graph.PortClaims;
import io.pumphouse.planner.graph.RuntimeClaims;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places the members of a trial in runtimes, and refuses those that do not fit with the others. */
final class Layout {
    final Trial trial;
    private final Map<ResourceId, Node> nodes = new TreeMap<>();
    private final Map<ResourceId, List<Problem>> errors = new HashMap<>();
    private final Set<ResourceId> misfits = new TreeSet<>();

    Layout(Trial trial) {
        this.trial = trial;
        ids(ResourceKind.PUMP).forEach(id -> place(id, trial.homeOf(id), trial.errors(id)));
        RuntimeClaims claims = new RuntimeClaims(nodes.values());
        claims.refused().forEach(this::refuse);
        ids(ResourceKind.WRITER).forEach(id -> placeWriter(id, claims));
        PortClaims.refuse(
                        nodes.values(),
                        id -> trial.resolver.member(id).listeners(),
                        trial.resolver.inputs().mode())
                .forEach(this::refuse);
        Cycles.refuse(nodes.values().stream().filter(this::mayCarryRows).toList())
                .forEach(this::refuse);
        refuseRewinds();
    }

    private Stream<ResourceId> ids(ResourceKind kind) {
        return trial.resolver.inputs().ids().stream().filter(id -> id.kind() == kind);
    }

    /** A member that only lacks a reference comes back by itself, wired as it was. */
    private boolean mayCarryRows(Node node) {
        return errors(node.id()).stream().allMatch(error -> error.reason().isMissingReference());
    }

    private void place(ResourceId id, @Nullable QualifiedName runtime, List<Problem> faults) {
        boolean started = trial.resolver.member(id).started();
        MemberHistory history = trial.histories.of(id);
        Footprint last = history.footprint();
        errors.put(id, faults);
        if (faults.isEmpty() && runtime != null) {
            nodes.put(id, new Node(id, trial.footprint(id, runtime), true, started, history));
        } else if (last != null && history.hasRun()) {
            nodes.put(id, new Node(id, last, false, started, history));
        } else {
            nodes.remove(id);
        }
    }

    private void refuse(ResourceId id, Problem problem) {
        misfits.add(id);
        place(id, null, List.of(problem));
    }

    /** A writer runs beside the pumps that use its stream. With none left it stays, to deliver what it holds. */
    private void placeWriter(ResourceId id, RuntimeClaims claims) {
        if (!trial.errors(id).isEmpty()) {
            place(id, null, trial.errors(id));
            return;
        }
        QualifiedName stream = trial.resolver.member(id).plan().nativeInputs().get(0);
        trial.resolver.inputs().reach(id.namespace()).join(stream.namespace());
        QualifiedName home = trial.histories.of(id).hasRun() ? trial.homeOf(id) : null;
        QualifiedName runtime = claims.runtimeOf(stream).orElse(home);
        if (runtime == null || !trial.resolver.runtime(runtime).findings().isClean()) {
            place(id, null, List.of());
            return;
        }
        List<Problem> faults = trial.errorsIn(id, runtime);
        if (home != null && !faults.isEmpty() && faults.get(0).reason() == Reason.STATE_WOULD_BE_LOST) {
            refuseMoves(id, stream, home);
        }
        if (!faults.isEmpty()) {
            misfits.add(id);
        }
        place(id, runtime, faults);
    }

    /** Pumps that leave a runtime would take the writer with them, away from the rows that wait for it. */
    private void refuseMoves(ResourceId writer, QualifiedName stream, QualifiedName home) {
        for (Node node : List.copyOf(nodes.values())) {
            Footprint last = node.history().footprint();
            if (node.id().kind() == ResourceKind.PUMP
                    && node.footprint().joins().contains(stream)
                    && last != null
                    && last.runtime().equals(home)
                    && !node.footprint().runtime().equals(home)) {
                refuse(
                        node.id(),
                        Problem.at(
                                Reason.STATE_WOULD_BE_LOST,
                                "state would be lost: " + writer
                                        + " moves with this pump, and rows that wait for it stay in " + home
                                        + "; set epoch: "
                                        + (trial.histories.of(writer).epoch() + 1) + " on it too",
                                "runtime"));
            }
        }
    }

    private void refuseRewinds() {
        List<Node> rewinding = nodes.values().stream()
                .filter(node -> node.valid() && trial.rewinds(node.id()))
                .toList();
        Flow flow = new Flow(rewinding.isEmpty() ? List.of() : nodes.values());
        for (Node pump : rewinding) {
            flow.downstream(pump).stream()
                    .filter(id -> !id.equals(pump.id()) && hasOpenWindows(id))
                    .findFirst()
                    .ifPresent(window -> refuse(
                            pump.id(),
                            Problem.at(
                                    Reason.REWIND_FEEDS_WINDOW,
                                    "reading again would feed old rows to the windows of " + window + "; set epoch: "
                                            + (trial.histories.of(window).epoch() + 1) + " on it too, or remove from",
                                    "from")));
        }
    }

    private boolean hasOpenWindows(ResourceId id) {
        Node node = nodes.get(id);
        return node != null
                && !node.footprint().shapes().isEmpty()
                && node.history()
                        .keepsStateAt(
                                node.valid() ? trial.resolver.member(id).plan().epoch() : 0);
    }

    /** The valid members that have a runtime, and the paused ones that have state. */
    Map<ResourceId, Node> nodes() {
        return nodes;
    }

    /** Of a member. */
    List<Problem> errors(ResourceId id) {
        return errors.getOrDefault(id, List.of());
    }

    /** Members that are valid by themselves, and refused for how they stand to others. */
    Set<ResourceId> misfits() {
        return misfits;
    }
}
