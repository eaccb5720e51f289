package io.pumphouse.local.pipeline;

import io.pumphouse.model.report.TimeSpent;
import java.util.HashMap;
import java.util.Map;

/** Gathers where the time of one pipeline's threads has gone. */
final class Timesheet {
    private final long steps;
    private final long checkpoints;
    private final boolean onWorkers;

    Timesheet(Wiring wiring, Checkpointer checkpointer, boolean onWorkers) {
        this.steps = wiring.pumps.stream().mapToLong(PumpNode::stepMillis).sum();
        this.checkpoints = checkpointer.taken().millis();
        this.onWorkers = onWorkers;
    }

    TimeSpent of(Node node) {
        Map<String, Long> sources = new HashMap<>();
        Map<String, Long> lookups = Map.of();
        long own = 0;
        Long watermark = null;
        if (node instanceof PumpNode pump) {
            pump.sources()
                    .forEach(source -> sources.merge(source.stream().name().name(), source.readingMillis(), Math::max));
            lookups = pump.tables().askingMillis();
            own = pump.stepMillis();
            watermark = pump.timeMatters() ? Long.valueOf(pump.inputWatermark()) : null;
        }
        Long sinkLag = Lag.plusWait(null, node.outbox().map(Outbox::spool).orElse(null), node.around());
        return new TimeSpent(
                sources,
                lookups,
                own,
                steps,
                checkpoints,
                node.deliverer().map(DeliveryWorker::writingMillis).orElse(0L),
                sinkLag == null ? 0 : sinkLag,
                watermark,
                onWorkers);
    }
}
