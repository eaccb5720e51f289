package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.GroupKeys;
import java.nio.ByteBuffer;

/**
 * The keys under which a {@link KeyedTable} is stored. Each key group is complete in itself:
 *
 * <pre>
 * key group, 0                     -> the step's {@link ClosedTime}, if it has one
 * key group, 1                     -> nothing: the key group has been used
 * key group, 2, timer, hash, keys  -> nothing
 * key group, 3, keys               -> the timer, the deadline and the header
 * key group, 4, keys, number       -> a chunk
 * </pre>
 */
final class TableKeys {
    private static final byte USED = 1;
    private static final byte HEADER = 3;
    private static final byte CHUNK = 4;

    private TableKeys() {}

    static byte[] used(int keyGroup) {
        return WindowKeys.begin(keyGroup, USED, WindowKeys.WINDOW_AT).array();
    }

    /** What the timers of this time start with. They are laid out as a window's groups, and are read the same way. */
    static byte[] timers(int keyGroup, long time) {
        return WindowKeys.groups(keyGroup, time);
    }

    static byte[] timer(long time, int hash, byte[] keys) {
        return WindowKeys.group(time, hash, keys, 0, keys.length);
    }

    static byte[] header(int hash, byte[] keys) {
        return begin(HEADER, hash, keys, 0).array();
    }

    static byte[] chunk(int hash, byte[] keys, long number) {
        return begin(CHUNK, hash, keys, Long.BYTES).putLong(number).array();
    }

    static long chunkNumber(byte[] key) {
        return ByteBuffer.wrap(key).getLong(key.length - Long.BYTES);
    }

    private static ByteBuffer begin(byte kind, int hash, byte[] keys, int more) {
        return WindowKeys.begin(GroupKeys.keyGroup(hash), kind, WindowKeys.WINDOW_AT + keys.length + more)
                .put(keys);
    }
}
