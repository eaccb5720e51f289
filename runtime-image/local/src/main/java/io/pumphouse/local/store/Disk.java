package io.pumphouse.local.store;

import java.io.IOException;
import java.nio.file.Path;

/** The volume's two ways of making something durable. A simulation supplies one that loses the rest. */
public interface Disk {
    /** Opens or creates a store. One that is damaged is a {@code STATE_LOST} trouble. */
    StateStore openStore(Path directory);

    /** Makes a file's content, or a directory's entries, durable. */
    void force(Path path) throws IOException;

    long freeBytes(Path directory) throws IOException;
}
