package io.pumphouse.cli.testing;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.manifest.FolderSearch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds test files. */
public final class TestFiles {
    /** Not .yaml: kubectl and Argo CD would take such a file for a manifest. */
    public static final String SUFFIX = ".pumptest";

    private TestFiles() {}

    /** A file that is named is a test file, whatever its name. */
    public static List<Path> in(List<Path> paths) throws IOException {
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            }
            List<Path> found = Files.isDirectory(path) ? below(path) : List.of(path);
            if (found.isEmpty()) {
                throw new CommandFailure("no tests in " + path + "; in a folder, files named *" + SUFFIX + " are read");
            }
            found.forEach(file -> files.add(file.normalize()));
        }
        return List.copyOf(files);
    }

    private static List<Path> below(Path folder) throws IOException {
        return List.copyOf(FolderSearch.filesIn(
                folder, name -> name.toLowerCase(Locale.ROOT).endsWith(SUFFIX), (path, failure) -> {
                    throw new UncheckedIOException(failure);
                }));
    }
}
