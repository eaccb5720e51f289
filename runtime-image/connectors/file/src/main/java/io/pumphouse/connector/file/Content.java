package io.pumphouse.connector.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Optional;

/** The bytes of an open file. It stays readable after the file is renamed or deleted. */
class Content implements Closeable {
    final FileChannel channel;

    Content(FileChannel channel) {
        this.channel = channel;
    }

    /** A fresh array of the bytes from this offset, shorter than asked at the end of what there is. */
    byte[] read(long offset, int length) throws IOException {
        byte[] bytes = new byte[(int) Math.max(0, Math.min(length, size() - offset))];
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, offset + buffer.position()) < 0) {
                return Arrays.copyOf(bytes, buffer.position());
            }
        }
        return bytes;
    }

    /** The size on disk. */
    final long size() throws IOException {
        return channel.size();
    }

    /** Whether the end that the last short read met is one that the file itself marks. */
    boolean complete() {
        return false;
    }

    /** Why the last short read ended before the content did. */
    Optional<String> damage() {
        return Optional.empty();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
