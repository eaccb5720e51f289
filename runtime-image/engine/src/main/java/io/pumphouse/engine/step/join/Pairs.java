package io.pumphouse.engine.step.join;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.expression.Calculation;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.Selective;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows that a join may give, tests them a batch at a time, and passes on those that stand, in order. Between
 * {@link #begin} and {@link #flush}, the rows of one batch are paired with their candidates.
 */
final class Pairs implements Held.Candidates {
    private static final int PAIRS_A_RESET = 64;
    private static final int BATCH_ROWS = 1024;

    /** In {@link #probeRows}, a row that is given whatever else matched. */
    private static final int UNCONDITIONAL = -1;

    /** A pair's ROWTIME. */
    interface Stamping {
        long of(long probeTime, long heldTime);
    }

    private final Vector[] columns;
    /** The places of the columns that are always gathered, and of those that only a dead letter needs. */
    private final int[] read;

    private final int[] unread;
    private boolean whole;
    private final int leftWidth;
    private final TableJoin.Kind kind;
    private final @Nullable Calculation condition;
    private final Receiver output;
    private final long[] times = new long[BATCH_ROWS];
    private final int[] probeRows = new int[BATCH_ROWS];
    /** Null for a row that stands alone. */
    private final @Nullable Held[] owners = new Held[BATCH_ROWS];

    /** Where the values of a pair are, if they are to be fetched at the flush, a column at a time. */
    private final Vector[] @Nullable [] probeValues = new Vector[BATCH_ROWS][];

    private final Vector[] @Nullable [] heldValues = new Vector[BATCH_ROWS][];

    private final int[] ownerRows = new int[BATCH_ROWS];
    private final int[] selection = new int[BATCH_ROWS];
    private final boolean[] holds = new boolean[BATCH_ROWS];
    private int count;
    private int sinceReset;

    private Batch probe = Batch.dense(new Vector[0], new long[0], 0, Origins.NONE);
    private boolean probeIsLeft;
    private Stamping stamping = (probeTime, heldTime) -> probeTime;
    private int probeRow;
    private boolean[] probeMatched = new boolean[0];

    /** @param kind says what becomes of matches, and of a row given to {@link #alone} */
    Pairs(StepPlan join, @Nullable Expr condition, TableJoin.Kind kind, QueryContext context, Receiver output) {
        this.kind = kind;
        this.output = output;
        leftWidth = join.inputs().get(0).columns().size();
        columns = Vector.of(join.columns());
        for (Vector column : columns) {
            column.reserve(BATCH_ROWS);
        }
        BitSet used = new BitSet();
        if (output instanceof Selective selective) {
            used.or(selective.select(this::gatherUnread));
        } else {
            used.set(0, columns.length);
        }
        if (condition != null) {
            condition.markColumns(used);
        }
        read = used.stream().toArray();
        unread = IntStream.range(0, columns.length).filter(i -> !used.get(i)).toArray();
        StepPlan.Calc test = new StepPlan.Calc(join.id() + "-on", join, condition, List.of(), List.of());
        this.condition = condition == null
                ? null
                : new Calculation(test, context.functions(), (pairs, pair, message) -> {
                    gatherUnread();
                    context.badRows().reject(test, pairs, pair, DeadLetter.Cause.EXPRESSION, message);
                    // The dead letter is their outcome: NULLs would claim that they had no match.
                    markMatched(pair);
                });
    }

    void begin(Batch batch, boolean isLeft, Stamping stamp) {
        probe = batch;
        probeIsLeft = isLeft;
        stamping = stamp;
        if (probeMatched.length < batch.extent()) {
            probeMatched = new boolean[2 * batch.extent()];
        }
    }

    /** The candidates that follow are for this row of the batch. */
    void probeWith(int row) {
        probeRow = row;
        probeMatched[row] = false;
    }

    /** For each row of the batch, once it is flushed. */
    boolean[] matched() {
        return probeMatched;
    }

    @Override
    public void found(Vector[] held, int row, long time, Held owner) {
        copy(held, row, !probeIsLeft);
        pair(null, row, time, owner);
    }

    @Override
    public void foundInPlace(Vector[] held, int row, long time, Held owner) {
        pair(held, row, time, owner);
    }

    private void pair(Vector @Nullable [] held, int row, long time, Held owner) {
        heldValues[count] = held;
        ownerRows[count] = row;
        add(stamping.of(probe.rowtimes()[probeRow], time), probeRow, owner);
    }

    /** Ends a row's candidates with the row itself, which is given or not as they turn out. */
    void alone() {
        if (kind != TableJoin.Kind.INNER) {
            pad();
            add(probe.rowtimes()[probeRow], probeRow, null);
        }
    }

    void unmatched(Vector[] held, int row, boolean isLeft, long stamp) {
        pad();
        copy(held, row, isLeft);
        add(stamp, UNCONDITIONAL, null);
    }

    private void copy(Vector[] side, int row, boolean isLeft) {
        int first = isLeft ? 0 : leftWidth;
        for (int i = 0; i < side.length; i++) {
            columns[first + i].copy(count, side[i], row);
        }
    }

    private void pad() {
        heldValues[count] = null;
        for (Vector column : columns) {
            column.setNull(count);
        }
    }

    private void add(long time, int row, @Nullable Held owner) {
        times[count] = time;
        probeRows[count] = row;
        probeValues[count] = row == UNCONDITIONAL ? null : probe.columns();
        owners[count++] = owner;
        if (count == BATCH_ROWS) {
            flush();
        }
    }

    void flush() {
        if (count == 0) {
            return;
        }
        whole = false;
        gather(read);
        test();
        boolean givesPairs = kind == TableJoin.Kind.INNER || kind == TableJoin.Kind.LEFT;
        int given = 0;
        for (int i = 0; i < count; i++) {
            boolean stands = owners[i] != null
                    ? givesPairs && holds[i]
                    : probeRows[i] == UNCONDITIONAL || probeMatched[probeRows[i]] == (kind == TableJoin.Kind.SEMI);
            if (stands) {
                selection[given++] = i;
            }
        }
        try {
            if (given > 0) {
                output.accept(selected(given));
            }
        } finally {
            Arrays.fill(owners, 0, count, null);
            Arrays.fill(heldValues, 0, count, null);
            sinceReset += count;
            count = 0;
        }
        // A reset costs the same for one pair as for a full batch, and a ROWS frame may give them one at a time.
        if (sinceReset >= PAIRS_A_RESET) {
            sinceReset = 0;
            for (Vector column : columns) {
                column.reset();
            }
        }
    }

    private void gatherUnread() {
        if (!whole) {
            whole = true;
            gather(unread);
        }
    }

    private void gather(int[] places) {
        for (int i : places) {
            boolean isProbe = (i < leftWidth) == probeIsLeft;
            columns[i].gather(
                    isProbe ? probeValues : heldValues,
                    i < leftWidth ? i : i - leftWidth,
                    isProbe ? probeRows : ownerRows,
                    count);
        }
    }

    private void test() {
        int candidates = 0;
        for (int i = 0; i < count; i++) {
            holds[i] = false;
            if (owners[i] != null) {
                selection[candidates++] = i;
            }
        }
        Batch passed = condition == null ? selected(candidates) : condition.apply(selected(candidates));
        for (int i = 0; i < passed.count(); i++) {
            holds[passed.rows()[i]] = true;
            markMatched(passed.rows()[i]);
        }
    }

    private void markMatched(int pair) {
        probeMatched[probeRows[pair]] = true;
        requireNonNull(owners[pair]).matched(ownerRows[pair]);
    }

    private Batch selected(int rows) {
        return new Batch(columns, times, selection, rows, probe.horizon(), Origins.NONE);
    }
}
