package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The time before which a row is too late for a step's windows. Each key group stores it, so as to be complete. */
final class ClosedTime {
    private final StepPlan plan;
    private final BadRows badRows;
    private long time = Receiver.NO_TIME;
    private long stored;

    ClosedTime(StepPlan plan, StateReader state, BadRows badRows) {
        this.plan = plan;
        this.badRows = badRows;
        for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
            byte[] saved = state.get(WindowKeys.closedBefore(keyGroup));
            if (saved != null) {
                raise(ByteBuffer.wrap(saved).getLong());
            }
        }
        stored = time;
    }

    long time() {
        return time;
    }

    void raise(long later) {
        time = Math.max(time, later);
    }

    /** Rejects a row that is late or too far ahead. */
    boolean admits(Batch batch, int row) {
        long rowtime = batch.rowtimes()[row];
        if (rowtime >= time && rowtime <= batch.horizon()) {
            return true;
        }
        reject(batch, row, rowtime);
        return false;
    }

    private void reject(Batch batch, int row, long rowtime) {
        if (rowtime < time) {
            badRows.reject(
                    plan,
                    batch,
                    row,
                    DeadLetter.Cause.LATE,
                    "the row is late: its ROWTIME is " + instant(rowtime) + ", and the windows before " + instant(time)
                            + " have closed; to wait longer, raise rowtime.lateness of the stream that it came in by."
                            + " A run with --once closes all its windows for good");
        } else {
            badRows.reject(
                    plan,
                    batch,
                    row,
                    DeadLetter.Cause.TOO_FAR_AHEAD,
                    "ROWTIME " + instant(rowtime)
                            + " is too far ahead of the clock; raise rowtime.maxAhead if it is right");
        }
    }

    void checkpoint(StateWriter writer) {
        if (time != stored) {
            byte[] saved = ByteBuffer.allocate(Long.BYTES).putLong(time).array();
            for (int keyGroup = 0; keyGroup < GroupKeys.KEY_GROUPS; keyGroup++) {
                writer.put(WindowKeys.closedBefore(keyGroup), saved);
            }
            stored = time;
        }
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
