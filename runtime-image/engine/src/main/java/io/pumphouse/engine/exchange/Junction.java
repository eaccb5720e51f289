package io.pumphouse.engine.exchange;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.StepPlan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The ends of the edges that meet in one task. Parcels go from each stage to the next only, so some just pass through. */
public final class Junction {
    private final Stages stages;
    private final Seat seat;
    private final Consumer<byte[]> post;

    // By edge.
    private final Map<Integer, Sender> senders = new LinkedHashMap<>();
    private final Map<Integer, Gate> gates = new LinkedHashMap<>();

    private long bytesReceived;
    private boolean settled;

    /** @param post takes a parcel to the next stage of its {@link Parcel#target} */
    public Junction(Stages stages, Seat seat, Consumer<byte[]> post) {
        this.stages = stages;
        this.seat = seat;
        this.post = post;
    }

    /**
     * Builds the steps that a pump has in this stage.
     *
     * @param output used only in the stage of the pump's output
     * @param idle whether the pump's inputs in this stage have no rows now
     */
    public Query assemble(
            MemberId pump, QueryContext context, Receiver output, BooleanSupplier idle, Foretold.Teller teller) {
        Query query = new Query();
        Predicate<StepPlan> here = step -> stages.of(pump, step) == seat.stage();
        StepPlan root = stages.flow(pump).query();
        if (here.test(root) && stages.ofOutput(pump) == seat.stage()) {
            query.add(root, context, output, here);
        }
        for (Edge edge : edgesOf(pump, candidate -> candidate.fromStage() == seat.stage())) {
            Sender sender = new Sender(edge, seat, context.functions(), post, idle, teller);
            senders.put(edge.number(), sender);
            query.add(edge.from(), context, sender, here);
        }
        for (Edge edge : edgesOf(pump, candidate -> candidate.intoStage() == seat.stage())) {
            Receiver into =
                    edge.into() == null ? output : query.entry(edge.into().id(), edge.place());
            StepPlan beyond = edge.reader();
            Receiver reader = beyond != null && query.has(beyond.id()) ? query.entry(beyond.id()) : null;
            gates.put(edge.number(), new Gate(edge, seat, into, reader, () -> settled));
        }
        return query;
    }

    private List<Edge> edgesOf(MemberId pump, Predicate<Edge> wanted) {
        return stages.edges().stream()
                .filter(edge -> edge.pump().equals(pump))
                .filter(wanted)
                .toList();
    }

    /** Those of a pump that is assembled. */
    public List<Gate> gates(MemberId pump) {
        return edgesOf(pump, edge -> edge.intoStage() == seat.stage()).stream()
                .map(edge -> requireNonNull(gates.get(edge.number())))
                .toList();
    }

    /** Once every pump is assembled, ends the edges along which nothing can come to this worker. */
    public void open() {
        gates.values().forEach(Gate::update);
    }

    public void receive(byte[] parcel) {
        bytesReceived += parcel.length;
        if (Parcel.stage(parcel) == seat.stage()) {
            requireNonNull(gates.get(Parcel.edge(parcel))).receive(parcel);
        } else {
            post.accept(parcel);
        }
    }

    public long rowsReceived() {
        return gates.values().stream().mapToLong(Gate::rowsReceived).sum();
    }

    public long bytesReceived() {
        return bytesReceived;
    }

    /** Passes on the time that no rows have taken along. */
    public void flush() {
        senders.values().forEach(Sender::flush);
    }

    /** Whether time may be held back by an idle sender, so that only a barrier moves it. */
    public boolean needsBarrier() {
        return gates.values().stream().anyMatch(Gate::stirred)
                && gates.values().stream().anyMatch(Gate::sawIdleness);
    }

    /** Every parcel before a barrier has come. Until {@link #afterBarrier}, gates say whether they are idle. */
    public void settle() {
        gates.values().forEach(Gate::settle);
        settled = true;
    }

    public void afterBarrier() {
        settled = false;
    }

    /** Sends all that waits, so that the steps hold the whole of the task's state. */
    public void beforeBarrier() {
        senders.values().forEach(Sender::beforeBarrier);
    }

    /** By edge, the time before which the step here takes no rows. */
    public Map<Integer, Long> closed() {
        Map<Integer, Long> closed = new HashMap<>();
        gates.forEach((edge, gate) -> closed.put(edge, gate.closedBefore()));
        return closed;
    }

    /** Takes the latest of what every task gave as {@link #closed} at the last barrier. */
    public void closedAtBarrier(Map<Integer, Long> closed) {
        senders.forEach((edge, sender) -> sender.closedAtBarrier(closed.getOrDefault(edge, Receiver.NO_TIME)));
    }
}
