package io.pumphouse.images;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Folders that become layers. Each is named for its inputs, and is made again only when they change. */
final class Layers {
    /** Writes a layer's files below {@code root}, which stands for the image's "/". */
    interface Contents {
        void write(Path root) throws IOException;
    }

    private final Path directory;

    Layers(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory).toAbsolutePath();
    }

    /** @param recipe whatever shapes the contents, other than the input files */
    Path stage(String name, List<Path> inputs, String recipe, Contents contents) throws IOException {
        Path layer = directory.resolve(name + "." + fingerprint(inputs, recipe));
        if (Files.exists(layer)) {
            return layer;
        }
        for (Path older : MoreFiles.listFiles(directory)) {
            if (older.getFileName().toString().startsWith(name + ".")) {
                delete(older);
            }
        }
        Path partial = Files.createDirectory(directory.resolve(name + ".partial"));
        contents.write(partial);
        return Files.move(partial, layer);
    }

    static String fingerprint(List<Path> files, String text) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher().putString(text, UTF_8);
        for (Path file : files) {
            hasher.putString(file.getFileName().toString(), UTF_8)
                    .putBytes(
                            MoreFiles.asByteSource(file).hash(Hashing.sha256()).asBytes());
        }
        return hasher.hash().toString().substring(0, 12);
    }

    static FileEntriesLayer entries(Path layer) throws IOException {
        FileEntriesLayer.Builder entries = FileEntriesLayer.builder();
        for (Path top : MoreFiles.listFiles(layer)) {
            entries.addEntryRecursive(top, AbsoluteUnixPath.get("/" + top.getFileName()), Layers::permissions);
        }
        return entries.build();
    }

    private static FilePermissions permissions(Path file, AbsoluteUnixPath inImage) {
        if (inImage.toString().equals("/tmp")) {
            return FilePermissions.fromOctalString("777");
        }
        return FilePermissions.fromOctalString(Files.isExecutable(file) ? "755" : "644");
    }

    /** Where a path of the image lies in a staged layer; its folder is created. */
    static Path place(Path root, String pathInImage) throws IOException {
        Path file = root.resolve(pathInImage.substring(1));
        MoreFiles.createParentDirectories(file);
        return file;
    }

    static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    static void delete(Path folder) throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
