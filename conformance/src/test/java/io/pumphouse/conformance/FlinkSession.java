package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.conformance.Puppets.Puppet;
import io.pumphouse.engine.exchange.Junction;
import io.pumphouse.engine.exchange.KeyRange;
import io.pumphouse.engine.exchange.Stages;
import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.spi.batch.Batch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A session whose steps are spread over Flink's tasks. The last worker reads the streams, as if each had one split. */
final class FlinkSession extends Session {
    private static final MemberId PUMP = MemberId.pump("test", "script");

    /** The steps of one task, each with its own key groups of the state and no others. */
    private final class Part implements Receiver {
        final Puppet task;
        final Map<String, KeyRange> shares;
        final Map<String, MemoryState> held = new HashMap<>();
        Query query;
        long reached = NO_TIME;

        Part(Puppet task) {
            this.task = task;
            shares = stages.shares(PUMP, task.seat);
            shares.forEach((step, share) -> {
                held.put(step, new MemoryState());
                stored(step).scan(share.from(), share.to(), held.get(step)::put);
            });
            task.tell(() -> {
                task.junction = new Junction(stages, task.seat, task.flink.post());
                query = task.junction.assemble(
                        PUMP,
                        context(step -> held.get(step.id())),
                        this,
                        () -> false,
                        (step, rows, row) -> Optional.empty());
                task.junction.open();
            });
        }

        void checkpoint() {
            task.tell(() -> shares.forEach((step, share) -> {
                query.statefulSteps().get(step).checkpoint(share.confine(held.get(step)));
                stored(step).deleteRange(share.from(), share.to());
                stored(step).entries.putAll(held.get(step).entries);
            }));
        }

        @Override
        public void accept(Batch batch) {
            FlinkSession.this.accept(batch);
        }

        @Override
        public void advance(long watermark) {
            reached = watermark;
        }
    }

    private final List<Puppets> crews;
    private final List<Part> parts = new ArrayList<>();
    private int turn;
    private Stages stages;

    FlinkSession(List<Puppets> crews) {
        this.crews = crews;
    }

    private Puppets crew() {
        return crews.get(turn % crews.size());
    }

    @Override
    void assemble() {
        turn++;
        stages = new Stages(List.of(new Stages.Flow(PUMP, plan, new QualifiedName("test", "output"), false)));
        assertThat(stages.count()).isLessThanOrEqualTo(Puppets.STAGES);
        parts.clear();
        IntStream.range(0, Puppets.STAGES)
                .forEach(stage -> crew().inStage(stage).forEach(task -> task.junction = null));
        for (int stage = stages.count() - 1; stage >= 0; stage--) {
            crew().inStage(stage).forEach(task -> parts.add(new Part(task)));
        }
        for (Part part : parts.subList(0, parts.size() - 1)) {
            if (part.task.seat.stage() == 0) {
                part.task.tell(() ->
                        scans().forEach(scan -> part.query.entry(scan.id()).advance(END_OF_TIME)));
            }
        }
        settle();
    }

    @Override
    void atScan(String scan, Consumer<Receiver> input) {
        Part reader = parts.get(parts.size() - 1);
        reader.task.tell(() -> input.accept(reader.query.entry(scan)));
        settle();
    }

    private void settle() {
        if (stages.count() > 1) {
            crew().barrier();
            Map<Integer, Long> closed = new HashMap<>();
            parts.forEach(
                    part -> part.task.junction.closed().forEach((edge, time) -> closed.merge(edge, time, Math::max)));
            parts.forEach(part -> part.task.junction.closedAtBarrier(closed));
            parts.forEach(part -> part.task.rethrow());
        }
        long promised = parts.stream()
                .filter(part -> part.task.seat.stage() == stages.ofOutput(PUMP))
                .mapToLong(part -> part.reached)
                .min()
                .orElseThrow();
        outputWatermark = promised == NO_TIME ? outputWatermark : promised;
    }

    @Override
    Collection<Stateful> statefulSteps() {
        return parts.stream()
                .flatMap(part -> part.query.statefulSteps().values().stream())
                .toList();
    }

    @Override
    void checkpoint() {
        parts.forEach(Part::checkpoint);
    }

    /** Rows of different keys come from different workers. */
    @Override
    boolean keepsOrder() {
        return plan.tree()
                .noneMatch(step -> step instanceof StepPlan.Exchange exchange
                        && !exchange.keys().isEmpty());
    }
}
