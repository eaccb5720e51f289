package io.pumphouse.engine.order;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Holds rows, and releases them in order of ROWTIME and then of arrival. Rows that come in order are copied once and
 * never compared; others are sorted in runs and merged. A step that has one passes on its own calls of {@link Stateful}.
 */
public final class RowtimeBuffer implements Stateful {
    static final int BATCH_ROWS = 1024;

    private static final int RUN_ROWS = 8192;
    private static final int RUN_BYTES = 1 << 20;
    private static final int EMPTY_RUN_BYTES = 150;
    private static final int MOST_SPARES = 2;

    /** Fewer rows of one run than this are gathered with those of others, to keep batches large. */
    private static final int SHORTEST_SLICE = 64;

    private final List<Column> columns;
    private final RunStore store;
    private final PriorityQueue<Run> runs;

    /** Released since the last checkpoint, and still stored. */
    private final List<Run> finished = new ArrayList<>();

    private final Deque<Rows> spares = new ArrayDeque<>();
    private final int[] slice = new int[BATCH_ROWS];
    private int[] admitted = new int[0];
    private Rows gathered;

    /** The newest rows, in order of arrival. */
    private Rows open;

    private long openEarliest = Long.MAX_VALUE;
    private boolean openInOrder = true;
    private long nextNumber;
    private long lateBefore;
    private long storedLateBefore;

    /**
     * Starts with what is stored.
     *
     * @param keys the columns that the step's Exchange divides rows by
     * @param tag from 0 to 255: it uses every key of the state that has this byte after the key group
     */
    public RowtimeBuffer(List<Column> columns, List<Integer> keys, StateReader state, int tag) {
        this.columns = columns;
        store = new RunStore(state, tag, columns, keys);
        runs = new PriorityQueue<>(store.runs());
        nextNumber = runs.stream().mapToLong(run -> run.number + 1).max().orElse(0);
        lateBefore = store.lateBefore();
        storedLateBefore = lateBefore;
        open = new Rows(columns);
        gathered = new Rows(columns);
    }

    /** Adds the rows of a step's input, but rejects those before {@link #lateBefore} and those too far ahead. */
    public void admit(Batch batch, StepPlan step, BadRows badRows) {
        if (admitted.length < batch.count()) {
            admitted = new int[2 * batch.count()];
        }
        int count = 0;
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            long time = batch.rowtimes()[row];
            if (time < lateBefore) {
                badRows.reject(
                        step,
                        batch,
                        row,
                        DeadLetter.Cause.LATE,
                        "the row is late: its ROWTIME is " + instant(time) + ", and rows up to " + instant(lateBefore)
                                + " were already put in order; raise rowtime.lateness, or WITHIN, to wait longer");
            } else if (time > batch.horizon()) {
                badRows.reject(
                        step,
                        batch,
                        row,
                        DeadLetter.Cause.TOO_FAR_AHEAD,
                        "ROWTIME " + instant(time)
                                + " is too far ahead of the clock; raise rowtime.maxAhead if it is right");
            } else {
                admitted[count++] = row;
            }
        }
        add(batch.select(admitted, count));
    }

    /** Adds every row, for a step that has its own rule for lateness. */
    public void add(Batch batch) {
        for (int from = 0; from < batch.count(); from += BATCH_ROWS) {
            int first = open.size;
            open.append(
                    batch.columns(), batch.rowtimes(), batch.rows(), from, Math.min(batch.count(), from + BATCH_ROWS));
            long[] times = open.times;
            for (int row = first; row < open.size; row++) {
                openInOrder &= row == 0 || times[row - 1] <= times[row];
                openEarliest = Math.min(openEarliest, times[row]);
            }
            if (open.size >= RUN_ROWS || open.bytes >= RUN_BYTES) {
                seal();
            }
        }
    }

    /** The ROWTIME of the next row to be released, or {@link Receiver#END_OF_TIME} if it is empty. */
    public long earliest() {
        return runs.isEmpty() ? openEarliest : Math.min(openEarliest, runs.element().head);
    }

    /** The ROWTIME of the last row released, or a later time given to {@link #closeBefore}. It is checkpointed. */
    public long lateBefore() {
        return lateBefore;
    }

    /** Makes earlier rows late, although none so late as this was released. */
    public void closeBefore(long time) {
        lateBefore = Math.max(lateBefore, time);
    }

    /** Gives up every row whose ROWTIME is this or earlier, in batches with no origins. The taker must not call the buffer. */
    public void release(long upTo, Consumer<Batch> taker) {
        if (openEarliest <= upTo) {
            seal();
        }
        while (!runs.isEmpty() && runs.element().head <= upTo) {
            Run run = runs.remove();
            Run rival = runs.peek();
            long limit = rival == null ? upTo : Math.min(upTo, run.number < rival.number ? rival.head : rival.head - 1);
            release(run, limit, rival == null || rival.head > upTo, taker);
        }
        flush(taker);
    }

    private void release(Run run, long limit, boolean isLast, Consumer<Batch> taker) {
        Rows rows = run.rows == null ? store.load(run) : run.rows;
        int from = run.next;
        int to = from;
        for (int most = Math.min(rows.size, from + BATCH_ROWS); to < most && rows.times[to] <= limit; to++) {
            slice[to - from] = to;
        }
        closeBefore(rows.times[to - 1]);
        if (to - from >= SHORTEST_SLICE || (isLast && gathered.size == 0)) {
            flush(taker);
            taker.accept(rows.batch(slice, to - from));
        } else {
            gathered.append(rows.columns, rows.times, slice, 0, to - from);
            if (gathered.size > BATCH_ROWS - SHORTEST_SLICE) {
                flush(taker);
            }
        }
        if (to < rows.size) {
            run.rows = rows;
            run.next = to;
            run.head = rows.times[to];
            runs.add(run);
        } else {
            run.rows = null;
            recycle(rows);
            if (!run.stored.isEmpty()) {
                finished.add(run);
            }
        }
    }

    private void flush(Consumer<Batch> taker) {
        if (gathered.size > 0) {
            taker.accept(gathered.all());
            gathered.clear();
        }
    }

    /** Makes a run of the open rows. */
    private void seal() {
        if (open.size == 0) {
            return;
        }
        Run run = new Run(nextNumber++, openEarliest);
        Rows empty = spares.isEmpty() ? new Rows(columns) : spares.pop();
        if (openInOrder) {
            run.rows = open;
            open = empty;
        } else {
            long[] times = open.times;
            empty.append(open.columns, times, open.order((a, b) -> Long.compare(times[a], times[b])), 0, open.size);
            run.rows = empty;
            open.clear();
        }
        runs.add(run);
        openEarliest = Long.MAX_VALUE;
        openInOrder = true;
    }

    private void recycle(Rows rows) {
        if (spares.size() < MOST_SPARES) {
            rows.clear();
            spares.push(rows);
        }
    }

    @Override
    public void checkpoint(StateWriter writer) {
        seal();
        finished.forEach(run -> store.delete(run, writer));
        finished.clear();
        runs.forEach(run -> store.put(run, writer));
        if (lateBefore != storedLateBefore) {
            store.putLateBefore(lateBefore, writer);
            storedLateBefore = lateBefore;
        }
    }

    @Override
    public long heapBytes() {
        return open.bytes
                + runs.stream()
                        .mapToLong(run -> EMPTY_RUN_BYTES + (run.rows == null ? 0 : run.rows.bytes))
                        .sum();
    }

    @Override
    public void evict() {
        for (Run run : runs) {
            run.rows = null;
            run.next = 0;
        }
        spares.clear();
        open = new Rows(columns);
        gathered = new Rows(columns);
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
