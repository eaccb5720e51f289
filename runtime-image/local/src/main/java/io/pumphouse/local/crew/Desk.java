package io.pumphouse.local.crew;

import io.pumphouse.engine.exchange.Seat;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where one job's tasks and its coordinator leave word for each other. Any thread may use it, and none waits. */
public final class Desk {
    private final String job;
    private final Briefing briefing;
    private final Assignment assignment;
    private final Runnable wake;
    private final Map<Seat, Status> latest = new HashMap<>();
    private final Map<Seat, Status> atBarrier = new HashMap<>();
    private Status.@Nullable Failure failure;
    private Orders orders = Orders.WAIT;

    /** @param wake is called when there is news that should not wait */
    public Desk(String job, Briefing briefing, Assignment assignment, Runnable wake) {
        this.job = job;
        this.briefing = briefing;
        this.assignment = assignment;
        this.wake = wake;
    }

    public String job() {
        return job;
    }

    public Briefing briefing() {
        return briefing;
    }

    /** For tasks in the coordinator's own process. */
    public Assignment assignment() {
        return assignment;
    }

    public synchronized Orders exchange(Status status) {
        if (status.failure() != null) {
            failure = failure == null ? status.failure() : failure;
            wake.run();
        } else if (latest.put(status.seat(), status) == null || status.need() == Status.Need.NOW) {
            wake.run();
        }
        if (status.round() != null) {
            atBarrier.put(status.seat(), status);
        }
        return orders;
    }

    public synchronized void order(Orders next) {
        orders = next;
    }

    /** The last word of each task that has called. */
    public synchronized List<Status> latest() {
        return List.copyOf(latest.values());
    }

    /** What each task said at the last barrier, in the order of stages and workers. */
    public synchronized List<Status> takeRound() {
        List<Status> round = atBarrier.values().stream()
                .sorted(Comparator.comparingInt((Status status) -> status.seat().stage())
                        .thenComparingInt(status -> status.seat().worker()))
                .toList();
        atBarrier.clear();
        return round;
    }

    /** The first, which the others may only follow from. */
    public synchronized Optional<Status.Failure> failure() {
        return Optional.ofNullable(failure);
    }
}
