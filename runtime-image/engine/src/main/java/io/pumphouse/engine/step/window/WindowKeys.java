package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import java.nio.ByteBuffer;

/**
 * The keys under which a {@link TumblingStep} stores its state. Each key group is complete in itself:
 *
 * <pre>
 * key group, 0                            -> the time before which all windows are closed
 * key group, 1, window start              -> nothing: the window has groups here
 * key group, 2, window start, hash, keys  -> the group's slots
 * </pre>
 */
final class WindowKeys {
    static final int WINDOW_AT = Short.BYTES + 1;
    private static final int HASH_AT = WINDOW_AT + Long.BYTES;
    static final int KEYS_AT = HASH_AT + Integer.BYTES;

    private static final byte CLOSED_BEFORE = 0;
    private static final byte OPEN_WINDOW = 1;
    private static final byte GROUP = 2;

    private WindowKeys() {}

    static byte[] closedBefore(int keyGroup) {
        return begin(keyGroup, CLOSED_BEFORE, WINDOW_AT).array();
    }

    static byte[] openWindow(int keyGroup, long start) {
        return begin(keyGroup, OPEN_WINDOW, HASH_AT).putLong(sortable(start)).array();
    }

    /** What every group of the window in this key group starts with. */
    static byte[] groups(int keyGroup, long start) {
        return begin(keyGroup, GROUP, HASH_AT).putLong(sortable(start)).array();
    }

    static byte[] group(long start, int hash, byte[] keys, int from, int to) {
        return begin(GroupKeys.keyGroup(hash), GROUP, KEYS_AT + to - from)
                .putLong(sortable(start))
                .putInt(hash)
                .put(keys, from, to - from)
                .array();
    }

    static long start(byte[] key) {
        return sortable(ByteBuffer.wrap(key).getLong(WINDOW_AT));
    }

    static int hash(byte[] key) {
        return ByteBuffer.wrap(key).getInt(HASH_AT);
    }

    static ByteBuffer begin(int keyGroup, byte kind, int length) {
        return ByteBuffer.allocate(length).putShort((short) keyGroup).put(kind);
    }

    /** Makes signed order the order of unsigned bytes, and back. */
    private static long sortable(long time) {
        return time ^ Long.MIN_VALUE;
    }
}
