package io.pumphouse.local.store;

import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.local.spool.Spool;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.ByteOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Changes to a store, in order, as one process writes them for another to read. */
public final class ChangeLog implements StateWriter, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeLog.class);
    private static final int RECORD_BYTES = 512 << 10;
    private static final long COMMIT_BYTES = 4 << 20;
    private static final byte PUT = 0;
    private static final byte DELETE = 1;
    private static final byte DELETE_RANGE = 2;

    /** The start of a log, which is a directory. */
    public record Extent(String name, long length) {}

    /** A log is missing or damaged. */
    public static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreadable(Path log, Exception cause) {
            super(log.normalize() + " is missing or damaged", cause);
        }
    }

    private final String name;
    private final Spool spool;
    private final ByteOutput record = new ByteOutput();

    /** Leaves no file until something is written. */
    public ChangeLog(Path base, String name, Disk disk) {
        this.name = name;
        try {
            spool = new Spool(base.resolve(name), disk, 0, 0);
        } catch (IOException e) {
            throw failure(e);
        }
        record.resize(Spool.HEADER_BYTES);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        add(PUT, key, value);
    }

    @Override
    public void delete(byte[] key) {
        add(DELETE, key, new byte[0]);
    }

    @Override
    public void deleteRange(byte[] from, byte[] to) {
        add(DELETE_RANGE, from, to);
    }

    private void add(byte kind, byte[] first, byte[] second) {
        record.write(kind);
        Varints.write(first.length, record);
        record.write(first);
        Varints.write(second.length, record);
        record.write(second);
        if (record.size() >= RECORD_BYTES) {
            flush();
        }
    }

    public long bytes() {
        return spool.end() + record.size() - Spool.HEADER_BYTES;
    }

    /** Writes all the changes so far. */
    public Extent flush() {
        try {
            if (record.size() > Spool.HEADER_BYTES) {
                spool.append(record);
                record.resize(Spool.HEADER_BYTES);
            }
            return new Extent(name, spool.end());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Makes all the changes so far durable. */
    public Extent force() {
        Extent extent = flush();
        try {
            spool.force();
        } catch (IOException e) {
            throw failure(e);
        }
        return extent;
    }

    /** On a network file system, others are sure to see a log only once it is forced or closed. */
    @Override
    public void close() {
        try {
            spool.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public static void replay(Path base, Extent log, StateWriter writer) {
        replay(base, log, 0, Long.MAX_VALUE, writer);
    }

    /** In several commits, so that a log of any length fits in memory. */
    public static void apply(Path base, Extent log, StateStore store) {
        for (long position = 0; position < log.length; ) {
            try (StateStore.Changes changes = store.begin()) {
                position = replay(base, log, position, position + COMMIT_BYTES, changes);
                changes.commit();
            }
        }
    }

    /** Replays the records that start from one position up to another, and returns where the next starts. */
    private static long replay(Path base, Extent log, long from, long to, StateWriter writer) {
        Path directory = base.resolve(log.name);
        long position = from;
        try (Spool spool = open(directory, log)) {
            while (position < Math.min(to, log.length)) {
                ByteBuffer record = read(spool, position, directory);
                position += record.limit();
                while (record.hasRemaining()) {
                    replayOne(record, writer);
                }
            }
        } catch (IOException e) {
            throw new Unreadable(directory, e);
        }
        return position;
    }

    // A spool blames the state volume for damage, and that would hold members as lost.
    private static Spool open(Path directory, Extent log) throws IOException {
        try {
            return new Spool(directory, new LocalDisk(false), 0, log.length);
        } catch (TroubleException e) {
            throw new Unreadable(directory, e);
        }
    }

    private static ByteBuffer read(Spool spool, long position, Path directory) throws IOException {
        try {
            return spool.read(position);
        } catch (TroubleException e) {
            throw new Unreadable(directory, e);
        }
    }

    private static void replayOne(ByteBuffer record, StateWriter writer) {
        byte kind = record.get();
        byte[] first = bytes(record);
        byte[] second = bytes(record);
        switch (kind) {
            case PUT -> writer.put(first, second);
            case DELETE -> writer.delete(first);
            default -> writer.deleteRange(first, second);
        }
    }

    private static byte[] bytes(ByteBuffer record) {
        byte[] bytes = new byte[(int) Varints.read(record)];
        record.get(bytes);
        return bytes;
    }

    /** Deletes a directory that nothing will read again. What is left of it does no harm. */
    public static void discard(Path directory) {
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.trace("{} was not deleted", directory, e);
        }
    }

    public static TroubleException failure(IOException cause) {
        return new TroubleException(
                Trouble.Reason.STORAGE,
                "the volume that the workers share cannot be used (" + cause + "); free space on it or enlarge it",
                cause);
    }
}
