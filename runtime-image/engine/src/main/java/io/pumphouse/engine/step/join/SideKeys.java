package io.pumphouse.engine.step.join;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.StateReader;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/**
 * The keys under which a join stores one side. Each starts with the key group, the side and one of these kinds:
 *
 * <pre>
 * MARKS                          -> see {@link HighMarks}
 * LOG, segment, piece            -> rows that are also in memory
 * SPILLED, hash, time, number    -> a row that is not
 * SPILLED_AT, time, number, hash -> nothing: finds that row when it expires
 * COUNTED, keys, number          -> a row of a ROWS frame
 * COUNTED_UNTIL, time, keys      -> nothing: finds those rows when they time out
 * </pre>
 *
 * @param spread rows are divided among workers by their keys; otherwise all are in the first key group
 */
record SideKeys(int side, boolean spread) {
    /** Stands for the side in what belongs to the join as a whole. */
    static final int BOTH = 2;

    static final int PREFIX_BYTES = Short.BYTES + 2;

    static final byte MARKS = 0;
    static final byte LOG = 1;
    static final byte SPILLED = 2;
    static final byte SPILLED_AT = 3;
    static final byte COUNTED = 4;
    static final byte COUNTED_UNTIL = 5;

    int group(int hash) {
        return spread ? JoinKeys.keyGroup(hash) : 0;
    }

    int groups() {
        return spread ? GroupKeys.KEY_GROUPS : 1;
    }

    /** With room for exactly this many more bytes. */
    ByteBuffer begin(int group, byte kind, int more) {
        return ByteBuffer.allocate(PREFIX_BYTES + more)
                .putShort((short) group)
                .put((byte) side)
                .put(kind);
    }

    /** What the keys of a kind that go on with this number start with. */
    byte[] at(int group, byte kind, long number) {
        return begin(group, kind, Long.BYTES).putLong(sortable(number)).array();
    }

    /** Visits the keys of a kind, in every group, whose first number is from one up to but not including another. */
    void scan(StateReader state, byte kind, long from, long to, BiConsumer<byte[], byte[]> visitor) {
        for (int group = 0; from < to && group < groups(); group++) {
            state.scan(at(group, kind, from), at(group, kind, to), visitor);
        }
    }

    static int groupOf(byte[] key) {
        return ByteBuffer.wrap(key).getShort();
    }

    /** Stands after the prefix. */
    static ByteBuffer rest(byte[] key) {
        return ByteBuffer.wrap(key, PREFIX_BYTES, key.length - PREFIX_BYTES);
    }

    /** Makes signed order the order of unsigned bytes, and back. */
    static long sortable(long number) {
        return number ^ Long.MIN_VALUE;
    }
}
