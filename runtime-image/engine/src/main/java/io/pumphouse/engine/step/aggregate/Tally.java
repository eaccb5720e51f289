package io.pumphouse.engine.step.aggregate;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A count for each of some {@link Cell}s, without an object for each. Those above zero are numbered from 0. */
class Tally {
    /** With a seed that the data cannot know, no values collide by design. */
    private static final Hasher64 HASH =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());

    /** Up to this many are searched one by one. */
    private static final int FEW = 16;

    private static final int[] NO_BUCKETS = {};
    private static final byte[][] NO_BYTES = {};
    private static final int BYTES_OF_AN_ARRAY = 20;

    /** Each value's bits, then its count. */
    private long[] numbers = new long[2];

    private byte[] @Nullable [] bytes = NO_BYTES;

    /** Open addressing. Each entry is a value's number plus one. */
    private int[] buckets = NO_BUCKETS;

    private int size;

    /** Kept up, since reading an array's length is a wait for memory. */
    private long heapBytes = 80;

    int size() {
        return size;
    }

    long bits(int number) {
        return numbers[2 * number];
    }

    byte @Nullable [] bytes(int number) {
        return number < bytes.length ? bytes[number] : null;
    }

    Cell value(int number) {
        return new Cell(bits(number), bytes(number));
    }

    long times(int number) {
        return numbers[2 * number + 1];
    }

    boolean contains(long bits, byte @Nullable [] text) {
        return find(bits, text) >= 0;
    }

    /** @param times negative to take some out */
    void add(long bits, byte @Nullable [] text, long times) {
        int found = find(bits, text);
        if (found < 0) {
            append(bits, text, times);
            return;
        }
        numbers[2 * found + 1] += times;
        if (times(found) == 0) {
            remove(found);
        }
    }

    /** The value's number, or -1. */
    private int find(long bits, byte @Nullable [] text) {
        if (buckets.length == 0) {
            for (int number = 0; number < size; number++) {
                if (is(number, bits, text)) {
                    return number;
                }
            }
            return -1;
        }
        for (int at = home(bits, text); buckets[at] != 0; at = after(at)) {
            if (is(buckets[at] - 1, bits, text)) {
                return buckets[at] - 1;
            }
        }
        return -1;
    }

    private boolean is(int number, long bits, byte @Nullable [] text) {
        return bits(number) == bits && Arrays.equals(bytes(number), text);
    }

    private int home(long bits, byte @Nullable [] text) {
        return (int) (text == null ? HASH.hashLongLongToLong(bits, 0) : HASH.hashBytesToLong(text))
                & (buckets.length - 1);
    }

    private int after(int bucket) {
        return (bucket + 1) & (buckets.length - 1);
    }

    private void append(long bits, byte @Nullable [] text, long times) {
        if (2 * size == numbers.length) {
            resize(2 * size);
        }
        set(size, bits, text, times);
        if (buckets.length > 0) {
            index(size);
        }
        size++;
        heapBytes += text == null ? 0 : BYTES_OF_AN_ARRAY + text.length;
    }

    private void set(int number, long bits, byte @Nullable [] text, long times) {
        numbers[2 * number] = bits;
        numbers[2 * number + 1] = times;
        if (text != null && bytes.length == 0) {
            bytes = new byte[numbers.length / 2][];
            heapBytes += 4L * bytes.length;
        }
        if (bytes.length > 0) {
            bytes[number] = text;
        }
    }

    /** The last value takes its number. */
    private void remove(int number) {
        byte[] text = bytes(number);
        heapBytes -= text == null ? 0 : BYTES_OF_AN_ARRAY + text.length;
        int last = --size;
        if (buckets.length > 0) {
            closeGap(bucketOf(number));
            if (number != last) {
                buckets[bucketOf(last)] = number + 1;
            }
        }
        set(number, bits(last), bytes(last), times(last));
        set(last, 0, null, 0);
        if (buckets.length > 0 && size < numbers.length / 16) {
            resize(numbers.length / 4);
        }
    }

    private int bucketOf(int number) {
        int at = home(bits(number), bytes(number));
        while (buckets[at] != number + 1) {
            at = after(at);
        }
        return at;
    }

    /** Empties a bucket, and places afresh those behind it, which a search would no longer reach. */
    private void closeGap(int gap) {
        buckets[gap] = 0;
        for (int at = after(gap); buckets[at] != 0; at = after(at)) {
            int moved = buckets[at] - 1;
            buckets[at] = 0;
            index(moved);
        }
    }

    private void resize(int capacity) {
        heapBytes -= tableBytes();
        numbers = Arrays.copyOf(numbers, 2 * capacity);
        bytes = bytes.length == 0 ? bytes : Arrays.copyOf(bytes, capacity);
        buckets = capacity > FEW ? new int[2 * capacity] : NO_BUCKETS;
        heapBytes += tableBytes();
        for (int number = 0; number < size && buckets.length > 0; number++) {
            index(number);
        }
    }

    private void index(int number) {
        int at = home(bits(number), bytes(number));
        while (buckets[at] != 0) {
            at = after(at);
        }
        buckets[at] = number + 1;
    }

    private long tableBytes() {
        return 8L * numbers.length + 4L * (bytes.length + buckets.length);
    }

    public long heapBytes() {
        return heapBytes;
    }
}
