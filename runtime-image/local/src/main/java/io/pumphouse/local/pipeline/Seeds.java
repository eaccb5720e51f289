package io.pumphouse.local.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.engine.exchange.Seat;
import io.pumphouse.engine.exchange.Stages;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.KeySpace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Leaves on the shared volume what each task of a pump starts from: its key groups of the steps, and its splits' positions. */
final class Seeds {
    private Seeds() {}

    /** By {@link Briefing#name}; a task with nothing stored has none. */
    static Map<String, ChangeLog.Extent> sow(PumpNode pump, Stages stages, int workers, Path job) {
        Map<String, ChangeLog.Extent> seeds = new HashMap<>();
        for (int stage = 0; stage < stages.count(); stage++) {
            for (int worker = 0; worker < workers; worker++) {
                Seat seat = new Seat(stage, worker, workers);
                try (ChangeLog seed = new ChangeLog(
                        job,
                        "seeds/" + UUID.randomUUID(),
                        pump.around().volume().disk())) {
                    Journal.copy(
                            pump.id(),
                            stages.shares(pump.id(), seat),
                            pump.around().volume().store(),
                            seed);
                    if (stage == 0) {
                        copyPositions(pump, seat, seed);
                    }
                    if (seed.bytes() > 0) {
                        seeds.put(Briefing.name(seat), seed.flush());
                    }
                }
            }
        }
        return seeds;
    }

    private static void copyPositions(PumpNode pump, Seat seat, StateWriter seed) {
        StateFit.readings(pump.plan(), pump.around()).forEach((key, whole) -> {
            SourceReading share = whole.sharedAs(seat);
            KeySpace positions = KeySpace.positions(pump.id()).within(key);
            positions.forEach(pump.around().volume().store(), (split, position) -> {
                if (share.reads(split)) {
                    seed.put(positions.key(split.getBytes(UTF_8)), position);
                }
            });
        });
    }

    /** Once every task has started. */
    static void discard(Path job) {
        ChangeLog.discard(job.resolve("seeds"));
    }
}
