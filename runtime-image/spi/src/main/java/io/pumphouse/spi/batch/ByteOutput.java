package io.pumphouse.spi.batch;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing byte array that is used again and again, with none of the locking of the JDK's. */
public final class ByteOutput extends OutputStream {
    private byte[] bytes = new byte[256];
    private int size;

    /** Makes room for more bytes, and returns the array to write them to at {@link #size()}. */
    public byte[] room(int more) {
        if (bytes.length - size < more) {
            grow(more);
        }
        return bytes;
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }

    @Override
    public void write(int value) {
        room(1)[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    @Override
    public void write(byte[] source, int from, int length) {
        Words.copy(source, from, room(Math.max(length, Words.SLACK)), size, length);
        size += length;
    }

    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Drops bytes from the end, or takes in those written to {@link #room}. */
    public void resize(int newSize) {
        size = newSize;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }
}
