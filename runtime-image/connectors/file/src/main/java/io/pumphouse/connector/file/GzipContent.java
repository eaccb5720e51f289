package io.pumphouse.connector.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The unpacked bytes of a gzip file. It only moves forward: a read may start no earlier than the one before it. */
final class GzipContent extends Content {
    private static final int BUFFER_BYTES = 64 * 1024;

    private @Nullable InputStream unpacked;
    private @Nullable String damage;
    private boolean complete;
    private byte[] previous = new byte[0];
    /** How much has been unpacked; {@link #previous} ends here. */
    private long reached;

    GzipContent(FileChannel channel) {
        super(channel);
    }

    @Override
    byte[] read(long offset, int length) throws IOException {
        while (reached < offset) {
            previous = new byte[(int) Math.min(BUFFER_BYTES, offset - reached)];
            if (unpack(previous, 0) < previous.length) {
                return new byte[0];
            }
        }
        int overlap = (int) (reached - offset);
        byte[] bytes = new byte[Math.max(length, overlap)];
        System.arraycopy(previous, previous.length - overlap, bytes, 0, overlap);
        int filled = unpack(bytes, overlap);
        previous = filled == bytes.length ? bytes : Arrays.copyOf(bytes, filled);
        return filled > length ? Arrays.copyOf(bytes, length) : previous;
    }

    private int unpack(byte[] into, int from) throws IOException {
        int filled = from;
        try {
            while (filled < into.length && !complete && damage == null) {
                if (unpacked == null) {
                    unpacked = new GZIPInputStream(Channels.newInputStream(channel), BUFFER_BYTES);
                }
                int count = unpacked.read(into, filled, into.length - filled);
                complete = count < 0;
                filled += Math.max(0, count);
            }
        } catch (EOFException e) {
            damage = "it ends too soon";
        } catch (ZipException e) {
            damage = String.valueOf(e.getMessage());
        }
        reached += filled - from;
        return filled;
    }

    @Override
    boolean complete() {
        return complete;
    }

    @Override
    Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (unpacked != null) {
                unpacked.close();
            }
        }
    }
}
