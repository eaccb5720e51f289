package io.pumphouse.planner.graph;

import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.resolve.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which members of a pipeline may run, so that no row is put where nothing will take it. */
public final class Launch {
    /** Long enough for the rest of one {@code kubectl apply} to arrive. */
    public static final Duration STILLNESS = Duration.ofSeconds(2);

    private final Pipeline pipeline;
    private final Map<ResourceId, Problem> waiting = new HashMap<>();
    private final Set<ResourceId> running;
    private MemberHistory.@Nullable Settling settling;
    private @Nullable Instant startsAt;

    /**
     * Decides at once.
     *
     * @param now null if a new pipeline need not wait to be still
     */
    public Launch(Pipeline pipeline, InvalidMembers invalid, @Nullable Instant now) {
        this.pipeline = pipeline;
        Problem gate = pipeline.isNew() && !pipeline.joins().isEmpty() ? gate(invalid, now) : null;
        Set<ResourceId> able = runnable(true);
        running = gate == null ? able : runnable(false);
        for (Node node : pipeline.members()) {
            if (node.valid() && node.started() && !running.contains(node.id())) {
                waiting.put(node.id(), gate != null && able.contains(node.id()) ? gate : noReader(node, invalid));
            }
        }
        if (running.size() == able.size()) {
            startsAt = null;
        }
    }

    /** What keeps a new pipeline from starting: a reader that came late would miss its first rows. */
    private @Nullable Problem gate(InvalidMembers invalid, @Nullable Instant now) {
        TreeSet<ResourceId> broken = new TreeSet<>();
        pipeline.joins().forEach(stream -> broken.addAll(invalid.startedUsersOf(stream)));
        if (now != null) {
            Set<ResourceId> started = new TreeSet<>(broken);
            pipeline.members().stream().filter(Node::started).forEach(node -> started.add(node.id()));
            String membership = Json.fingerprint(started);
            long since = pipeline.members().stream()
                    .flatMap(node -> Stream.ofNullable(node.history().settling()))
                    .filter(earlier -> earlier.membership().equals(membership))
                    .mapToLong(MemberHistory.Settling::sinceMillis)
                    .reduce(now.toEpochMilli(), Math::min);
            settling = new MemberHistory.Settling(membership, since);
            Instant still = Instant.ofEpochMilli(since).plus(STILLNESS);
            if (broken.isEmpty() && now.isBefore(still)) {
                startsAt = still;
                return Problem.at(Reason.SETTLING, "its pipeline is new, and starts once no more members arrive");
            }
        }
        return broken.isEmpty()
                ? null
                : Problem.at(
                        Reason.PIPELINE_INCOMPLETE,
                        "its pipeline is new, and starts once " + broken.first() + " is valid; mend or stop that");
    }

    /** A reader that has run takes rows even while it does not, since they are spooled for it. */
    private Set<ResourceId> runnable(boolean newcomersToo) {
        Set<QualifiedName> read = new HashSet<>();
        pipeline.members().stream().filter(node -> node.history().hasRun()).forEach(node -> read.addAll(inputs(node)));
        Set<ResourceId> runnable = new HashSet<>();
        for (Node node : pipeline.members()) {
            Footprint.End output = node.footprint().output();
            if (node.valid()
                    && node.started()
                    && (newcomersToo || node.history().hasRun())
                    && (!output.isNative() || read.contains(output.stream()))) {
                runnable.add(node.id());
                read.addAll(inputs(node));
            }
        }
        return runnable;
    }

    private static List<QualifiedName> inputs(Node node) {
        return node.footprint().inputs().stream().map(Footprint.End::stream).toList();
    }

    private Problem noReader(Node feeder, InvalidMembers invalid) {
        QualifiedName stream = feeder.footprint().output().stream();
        String fix = pipeline.members().stream()
                .filter(node -> inputs(node).contains(stream))
                .findFirst()
                .map(reader -> reader.started() ? reader.id() + " is waiting too" : "start " + reader.id())
                .or(() -> invalid.readersOf(stream).stream()
                        .findFirst()
                        .map(reader -> "mend " + reader + ", which is invalid"))
                .orElse("add a SinkWriter or a pump that reads it");
        return Problem.at(
                Reason.NO_READER,
                "nothing reads " + Names.relative(stream, feeder.id().namespace())
                        + " yet, and rows are never discarded; " + fix);
    }

    public boolean isRunning(ResourceId id) {
        return running.contains(id);
    }

    /** Why a valid, started member does not run. */
    public @Nullable Problem waitingFor(ResourceId id) {
        return waiting.get(id);
    }

    public MemberHistory.@Nullable Settling settling() {
        return settling;
    }

    /** When members that only wait for stillness may run. */
    public @Nullable Instant startsAt() {
        return startsAt;
    }
}
