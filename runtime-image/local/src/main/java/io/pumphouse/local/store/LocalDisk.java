package io.pumphouse.local.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A real file system.
 *
 * @param durable false for state that is thrown away when the process ends, which nothing need wait for
 */
public record LocalDisk(boolean durable) implements Disk {
    @Override
    public StateStore openStore(Path directory) {
        return RocksStore.open(directory, durable);
    }

    @Override
    public void force(Path path) throws IOException {
        if (durable) {
            try (FileChannel channel = FileChannel.open(path)) {
                channel.force(false);
            }
        }
    }

    @Override
    public long freeBytes(Path directory) {
        return directory.toFile().getUsableSpace();
    }
}
