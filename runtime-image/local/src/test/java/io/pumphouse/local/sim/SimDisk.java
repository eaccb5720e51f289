package io.pumphouse.local.sim;

import io.pumphouse.local.store.Disk;
import io.pumphouse.local.store.StateStore;
import io.pumphouse.local.store.Volume;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** A disk that, in a power cut, keeps only what was forced and perhaps some of the rest. */
public final class SimDisk implements Disk {
    private final Faults faults;
    private final Map<Path, Long> forced = new HashMap<>();
    private final Set<Path> listed = new HashSet<>();

    TreeMap<byte[], byte[]> stored = new TreeMap<>(Arrays::compareUnsigned);
    long sequence;
    public long free = Long.MAX_VALUE;

    SimDisk(Faults faults) {
        this.faults = faults;
    }

    void cutPower(Path spools, Random random) throws IOException {
        if (!Files.exists(spools)) {
            return;
        }
        try (Stream<Path> files = Files.walk(spools)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                long kept = Math.min(forced.getOrDefault(file, 0L), Files.size(file));
                if (!listed.contains(file) && random.nextBoolean()) {
                    Files.delete(file);
                } else {
                    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                        channel.truncate(kept + random.nextLong(channel.size() - kept + 1));
                    }
                }
            }
        }
        forced.keySet().removeIf(file -> !Files.exists(file));
    }

    @Override
    public void force(Path path) throws IOException {
        faults.point("before a spool is forced");
        if (Files.isDirectory(path)) {
            try (Stream<Path> entries = Files.list(path)) {
                entries.forEach(listed::add);
            }
        } else {
            forced.put(path, Files.size(path));
        }
    }

    @Override
    public long freeBytes(Path directory) {
        return free;
    }

    @Override
    public StateStore openStore(Path directory) {
        return new Store();
    }

    private final class Store implements StateStore {
        private Trouble failure;

        @Override
        public byte[] get(byte[] key) {
            return stored.get(key);
        }

        @Override
        public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
            for (Map.Entry<byte[], byte[]> entry : new TreeMap<>(stored.subMap(from, to)).entrySet()) {
                if (!visitor.test(entry.getKey(), entry.getValue())) {
                    return;
                }
            }
        }

        @Override
        public Changes begin() {
            List<Runnable> edits = new ArrayList<>();
            return new Changes() {
                private String what = "a checkpoint";

                @Override
                public void put(byte[] key, byte[] value) {
                    what = key[0] == 'r' ? "a receipt" : what;
                    byte[] keyCopy = key.clone();
                    byte[] valueCopy = value.clone();
                    edits.add(() -> stored.put(keyCopy, valueCopy));
                }

                @Override
                public void delete(byte[] key) {
                    edits.add(() -> stored.remove(key));
                }

                @Override
                public void deleteRange(byte[] from, byte[] to) {
                    edits.add(() -> stored.subMap(from, to).clear());
                }

                @Override
                public void commit() {
                    if (edits.isEmpty()) {
                        return;
                    }
                    if (free == 0) {
                        TroubleException full = Volume.failure(new IOException("No space left on device"));
                        failure = full.trouble();
                        throw full;
                    }
                    faults.point("before " + what + " is stored");
                    edits.forEach(Runnable::run);
                    sequence += edits.size();
                    faults.point("after " + what + " is stored");
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public long sequence() {
            return sequence;
        }

        @Override
        public Trouble failure() {
            return failure;
        }

        @Override
        public void close() {}
    }
}
