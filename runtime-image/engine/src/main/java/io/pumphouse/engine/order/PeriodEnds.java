package io.pumphouse.engine.order;

import io.pumphouse.engine.expression.Calculation;
import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.List;

/** Finds when a monotonic expression of ROWTIME next changes. It searches, so it needs to know nothing of calendars. */
final class PeriodEnds {
    /** The last microsecond of the year 9999. */
    private static final long LAST_TIME = 253_402_300_799_999_999L;

    private static final long MILLISECOND = 1_000;

    private final Calculation calculation;
    private final GroupKeys value = new GroupKeys(List.of(0));
    private long knownFrom = Long.MAX_VALUE;
    private long knownEnd;

    PeriodEnds(StepPlan step, Expr timeKey, FunctionContext functions) {
        List<Column> result = List.of(Column.nullable("key", timeKey.type()));
        calculation = new Calculation(
                new StepPlan.Calc(step.id(), step, null, List.of(timeKey), result),
                functions,
                (input, row, message) -> {});
    }

    /** The first time after this one at which the value differs. */
    long after(long time) {
        if (time < knownFrom || time >= knownEnd) {
            knownFrom = time;
            knownEnd = search(time);
        }
        return knownEnd;
    }

    /** The ROWTIME of a period's results. A period of CEIL includes its boundary, and so ends just after it. */
    static long stamp(long end) {
        return Math.min(LAST_TIME, Math.floorMod(end, MILLISECOND) == 1 ? end - 1 : end);
    }

    private long search(long time) {
        byte[] start = valueAt(time);
        long same = time;
        long different = time + MILLISECOND;
        while (different <= LAST_TIME && Arrays.equals(start, valueAt(different))) {
            same = different;
            different += different - time;
        }
        different = Math.min(different, Math.max(time, LAST_TIME) + 1);
        while (different - same > 1) {
            long middle = same + (different - same) / 2;
            if (Arrays.equals(start, valueAt(middle))) {
                same = middle;
            } else {
                different = middle;
            }
        }
        return different;
    }

    /** Empty where the expression fails. */
    private byte[] valueAt(long time) {
        Batch result = calculation.apply(Batch.dense(new Vector[0], new long[] {time}, 1, Origins.NONE));
        if (result.count() == 0) {
            return new byte[0];
        }
        value.encode(result.columns(), 0);
        return value.bytes.toByteArray();
    }
}
