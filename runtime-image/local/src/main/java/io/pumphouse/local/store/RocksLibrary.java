package io.pumphouse.local.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/** RocksDB's native code. Left alone, RocksDB unpacks its 17 MB from the jar at every start. */
final class RocksLibrary {
    /** A folder that the launcher keeps with its class archive. Its training run finds it empty. */
    private static final String KEPT_IN = "pumphouse.native";

    private RocksLibrary() {}

    static void load() {
        String folder = System.getProperty(KEPT_IN);
        if (folder == null) {
            RocksDB.loadLibrary();
            return;
        }
        // It looks in a folder under another name than the jar's.
        Path file = Path.of(folder, Environment.getJniLibraryFileName("rocksdbjni"));
        if (!Files.exists(file)) {
            String packed = "/" + Environment.getJniLibraryFileName("rocksdb");
            try (InputStream library = requireNonNull(RocksDB.class.getResourceAsStream(packed), packed)) {
                Files.copy(library, file);
            } catch (IOException e) {
                throw Volume.failure(e);
            }
        }
        RocksDB.loadLibrary(List.of(folder));
    }
}
