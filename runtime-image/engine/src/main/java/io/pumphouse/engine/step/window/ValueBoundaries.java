package io.pumphouse.engine.step.window;

import io.pumphouse.engine.expression.Calculation;
import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds where monotonic expressions of ROWTIME change, by bisection. It costs some hundred evaluations a window, and the
 * windows agree with the expressions whatever they hold, time zones included.
 */
final class ValueBoundaries implements Boundaries {
    private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay() * TimeGrain.MICROS_PER_DAY;
    private static final long LAST = LocalDate.of(10_000, 1, 1).toEpochDay() * TimeGrain.MICROS_PER_DAY - 1;

    private final Calculation calculation;
    private final GroupKeys encoder;
    private final Batch probe = Batch.dense(new Vector[0], new long[1], 1, Origins.NONE);
    private Span latest = new Span(0, 0);

    ValueBoundaries(List<Expr> keys, FunctionContext functions) {
        List<Column> columns =
                keys.stream().map(key -> Column.nullable("key", key.type())).toList();
        StepPlan nothing = new StepPlan.Scan("", new QualifiedName("", ""), List.of(), List.of());
        // Times at which a key fails make a window like any other. Its results fail in turn, if they use the key.
        calculation = new Calculation(
                new StepPlan.Calc("", nothing, null, keys, columns), functions, (input, row, message) -> {});
        encoder = new GroupKeys(IntStream.range(0, keys.size()).boxed().toList());
    }

    @Override
    public Span around(long time) {
        if (time < FIRST || time > LAST) {
            return new Span(time, time + 1);
        }
        if (time < latest.start() || time >= latest.end()) {
            byte[] value = valueAt(time);
            latest = new Span(
                    time - reach(time, -1, time - FIRST, value), time + reach(time, 1, LAST - time, value) + 1);
        }
        return latest;
    }

    /** How far from this time, in one direction, the value stays the same. */
    private long reach(long time, int direction, long limit, byte[] value) {
        long same = 0;
        long other = limit + 1;
        while (other - same > 1) {
            long distance = Math.min(2 * same + 1, (same + other) / 2);
            if (Arrays.equals(valueAt(time + direction * distance), value)) {
                same = distance;
            } else {
                other = distance;
            }
        }
        return same;
    }

    private byte[] valueAt(long time) {
        probe.rowtimes()[0] = time;
        Batch values = calculation.apply(probe);
        if (values.count() == 0) {
            return new byte[0];
        }
        encoder.encode(values.columns(), 0);
        return encoder.bytes.toByteArray();
    }
}
