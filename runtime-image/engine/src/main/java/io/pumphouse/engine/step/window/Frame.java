package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A queue of partial aggregates, each at a position, and the aggregates of those within a range that only moves forward.
 * Each entry costs constant time, amortised, and no number is ever subtracted, so nothing drifts and no NaN lingers.
 *
 * <p>Positions are cut into blocks as long as the range, which therefore covers the end of one block and the start of the
 * next. The start is one running state. When the range moves into a new block, each entry of the last gets a suffix: its
 * summary merged with all after it. A result is then one suffix and the running state. As blocks depend on positions
 * alone, sums round the same way after a restart.
 *
 * <p>The slots are the running state, a state to merge results in, and then each entry's position, state and suffix.
 */
final class Frame extends Slots implements KeyState {
    /** The length of a range that no entry ever leaves. */
    static final long UNBOUNDED = 0;

    private static final int RUNNING = 0;

    private final Aggregates aggregates;
    private final long length;
    private final int width;
    private final int stride;
    private int capacity = 1;
    private long blockEnd = Long.MIN_VALUE;

    // Entries are numbered as they come. These are in order: the one in the first place, the oldest that is kept, the
    // first with no suffix, the first beyond the range, and the next to come.
    private long base;
    private long head;
    private long suffixEnd;
    private long rangeEnd;
    private long tail;

    /** The number of each stored chunk, which is that of the entry after its last. */
    private final Deque<Long> storedChunks = new ArrayDeque<>(1);

    /** Their number, which each row asks for, kept where it is cheaper to read. */
    private int storedChunkCount;

    /** @param length how many positions the range covers */
    Frame(Aggregates aggregates, long length) {
        super(4 * aggregates.width() + 1);
        this.aggregates = aggregates;
        this.length = length;
        width = aggregates.width();
        stride = 1 + 2 * width;
    }

    long nextNumber() {
        return tail;
    }

    /** Whether any entry is at or after this position. */
    boolean reaches(long position) {
        return head < tail && position(tail - 1) >= position;
    }

    /** Adds an entry, at no lower a position than the last, and returns its state for the caller to fill. */
    int append(long position) {
        if (tail - base == capacity) {
            makeRoom();
        }
        setValue(place(tail), position);
        return state(tail++);
    }

    private void makeRoom() {
        int size = (int) (tail - head);
        moveDown(place(head), 2 * width, size * stride);
        base = head;
        if (capacity < size + size / 2 + 1 || capacity > 4 * size + 8) {
            capacity = 2 * size + 1;
            resize(Math.addExact(2 * width, Math.multiplyExact(capacity, stride)));
        }
    }

    /** Moves the range to end at this position, which it includes. */
    void slideTo(long last) {
        for (; rangeEnd < tail && position(rangeEnd) <= last; rangeEnd++) {
            enterBlockOf(position(rangeEnd));
            aggregates.merge(this, RUNNING, this, state(rangeEnd));
        }
        enterBlockOf(last);
        for (; head < rangeEnd && (length == UNBOUNDED || position(head) <= last - length); head++) {
            if (length != UNBOUNDED) {
                aggregates.retract(this, RUNNING, this, state(head));
            }
            clear(place(head), stride);
        }
    }

    private void enterBlockOf(long position) {
        if (position < blockEnd || length == UNBOUNDED) {
            return;
        }
        for (long entry = rangeEnd - 1; entry >= suffixEnd; entry--) {
            aggregates.mergeSummaries(this, suffix(entry), this, state(entry));
            if (entry + 1 < rangeEnd) {
                aggregates.mergeSummaries(this, suffix(entry), this, suffix(entry + 1));
            }
        }
        aggregates.clearSummaries(this, RUNNING);
        suffixEnd = rangeEnd;
        blockEnd = position - Math.floorMod(position, length) + length;
    }

    /** As {@link Aggregates#results}, for the range. */
    @Nullable
    String results(Vector[] out, int row) {
        if (head >= suffixEnd) {
            return aggregates.results(this, RUNNING, out, row);
        }
        clear(width, width);
        aggregates.mergeSummaries(this, width, this, suffix(head));
        aggregates.mergeSummaries(this, width, this, RUNNING);
        return aggregates.results(this, RUNNING, width, out, row);
    }

    private int place(long entry) {
        return 2 * width + (int) (entry - base) * stride;
    }

    private long position(long entry) {
        return value(place(entry));
    }

    private int state(long entry) {
        return place(entry) + 1;
    }

    private int suffix(long entry) {
        return state(entry) + width;
    }

    @Override
    public void clear() {
        clear(0, place(tail));
        startAt(tail);
        makeRoom();
    }

    private void startAt(long entry) {
        base = entry;
        head = entry;
        suffixEnd = entry;
        rangeEnd = entry;
        tail = entry;
        blockEnd = Long.MIN_VALUE;
    }

    @Override
    public void save(ByteOutput header, Chunks.Writer chunks) {
        long first = storedChunks.isEmpty() ? head : Math.max(head, storedChunks.getLast());
        while (!storedChunks.isEmpty() && storedChunks.getFirst() <= head) {
            chunks.delete(storedChunks.removeFirst());
        }
        if (first < tail) {
            ByteOutput chunk = new ByteOutput();
            Varints.write(first, chunk);
            for (long entry = first; entry < tail; entry++) {
                Varints.write(position(entry) - (entry == first ? 0 : position(entry - 1)), chunk);
                write(state(entry), width, chunk);
            }
            chunks.put(tail, chunk.toByteArray());
            storedChunks.add(tail);
        }
        storedChunkCount = storedChunks.size();
        Varints.write(head, header);
        if (length == UNBOUNDED) {
            write(RUNNING, width, header);
        }
    }

    /** The next slide works out the suffixes and the running state again. */
    @Override
    public void restore(ByteBuffer header, Chunks.Reader chunks) {
        startAt(Varints.read(header));
        if (length == UNBOUNDED) {
            read(RUNNING, width, header);
        }
        chunks.forEach((end, chunk) -> {
            long position = 0;
            for (long entry = Varints.read(chunk); entry < end; entry++) {
                position += Varints.read(chunk);
                read(entry < head ? width : append(position), width, chunk);
            }
            storedChunks.add(end);
            storedChunkCount++;
        });
    }

    @Override
    public long heapBytes() {
        return super.heapBytes() + 120 + 24L * storedChunkCount;
    }

    @Override
    public long warm() {
        long last = base + capacity - 1;
        return value(RUNNING)
                + value(place(Math.min(head, last)))
                + value(place(Math.min(head + 1, last)) + stride - 1)
                + value(place(Math.min(tail, last)) + width);
    }
}
