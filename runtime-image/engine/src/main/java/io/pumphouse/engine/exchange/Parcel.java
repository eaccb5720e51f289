package io.pumphouse.engine.exchange;

import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;

/** What one task sends another along an edge: a header that tells the sender's time, and then perhaps rows. */
public final class Parcel {
    /** What follows the header. */
    enum Content {
        NOTHING,
        /** Nothing, and the sender does not hold time back. */
        IDLENESS,
        /** A batch, then the place, length and JSON of each of its {@link Foretold} letters. */
        ROWS,
        /** What a {@link Combiner} wrote. */
        PARTIAL_RESULTS,
        /** The newest time that a sort has passed on, and then one from {@link Releases}. */
        RELEASE
    }

    static final int HEADER_BYTES = 2 + 2 * Integer.BYTES + 1 + Long.BYTES;

    private static final Content[] CONTENTS = Content.values();
    private static final int TARGET = 0;
    private static final int ORIGIN = 1;
    private static final int STAGE = 2;
    private static final int EDGE = STAGE + Integer.BYTES;
    private static final int CONTENT = EDGE + Integer.BYTES;
    private static final int WATERMARK = CONTENT + 1;

    private Parcel() {}

    // Both ends run the same version.
    @SuppressWarnings("EnumOrdinal")
    static void begin(Edge edge, int origin, int target, Content content, long watermark, ByteOutput out) {
        out.resize(0);
        ByteBuffer.wrap(out.room(HEADER_BYTES))
                .put((byte) target)
                .put((byte) origin)
                .putInt(edge.intoStage())
                .putInt(edge.number())
                .put((byte) content.ordinal())
                .putLong(watermark);
        out.resize(HEADER_BYTES);
    }

    /** The worker that it is for. */
    public static int target(byte[] parcel) {
        return parcel[TARGET];
    }

    static int origin(byte[] parcel) {
        return parcel[ORIGIN];
    }

    static int stage(byte[] parcel) {
        return ByteBuffer.wrap(parcel).getInt(STAGE);
    }

    static int edge(byte[] parcel) {
        return ByteBuffer.wrap(parcel).getInt(EDGE);
    }

    static Content content(byte[] parcel) {
        return CONTENTS[parcel[CONTENT]];
    }

    /** The one that precedes its rows. */
    static long watermark(byte[] parcel) {
        return ByteBuffer.wrap(parcel).getLong(WATERMARK);
    }

    static ByteBuffer body(byte[] parcel) {
        return ByteBuffer.wrap(parcel).position(HEADER_BYTES);
    }
}
