package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two streams. A pair matches if its times are near enough and the condition holds. A row of a preserved side that
 * has found no match is given with NULLs once it can find none, stamped with that time.
 *
 * @param earliest the least that the right row's ROWTIME less the left row's may be, in microseconds
 * @param latest the most that it may be
 * @param condition over {@code columns}; it includes the equality of the keys, which only narrow the search
 * @param columns the left side's, then the right side's
 */
public record WindowJoin(
        String id,
        Side left,
        Side right,
        long earliest,
        long latest,
        Stamp stamp,
        @Nullable Expr condition,
        List<Column> columns,
        String stateShape)
        implements StepPlan {

    /** Whose ROWTIME a pair gets. */
    public enum Stamp {
        LATER,
        LEFT,
        RIGHT
    }

    /**
     * One input.
     *
     * @param keys the places of columns that equal the other side's keys, and have their types; NULL matches nothing
     * @param count set if its rows stay by number rather than by time
     */
    public record Side(
            StepPlan.Exchange input,
            List<Integer> keys,
            boolean preserved,
            @Nullable Count count) {}

    /**
     * Keeps the newest rows.
     *
     * @param byKey that many for each value of the keys, rather than in all
     * @param timeoutMicros a key's rows leave once it has had none for this long
     */
    public record Count(int rows, boolean byKey, @Nullable Long timeoutMicros) {}

    @Override
    public List<StepPlan> inputs() {
        return List.of(left.input(), right.input());
    }
}
