package io.pumphouse.images;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The base of an image built from scratch: a JRE cut from the JDK that runs this program, and the little it needs of Linux. */
record JavaLayer(Path root) {
    static final String HOME = "/opt/java";

    private static final String MODULES = "java.se,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.jcmd,jdk.jfr,"
            + "jdk.management,jdk.naming.dns,jdk.net,jdk.security.auth,jdk.unsupported,jdk.zipfs";
    private static final Path LOCALE = Path.of("/usr/lib/locale/C.utf8");
    private static final Pattern LINKED_LIBRARY = Pattern.compile("(/\\S+) \\(0x");

    static JavaLayer stage(Layers layers) throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        // The system's libraries are inputs, so that a patched glibc reaches the next image.
        List<Path> libraries = systemLibraries(List.of(jdk.resolve("bin/java"), jdk.resolve("lib/server/libjvm.so")));
        return new JavaLayer(layers.stage("java", libraries, MODULES + Runtime.version(), root -> {
            Path home = Layers.place(root, HOME);
            Command.run(List.of(
                    jdk.resolve("bin/jlink").toString(),
                    "--add-modules=" + MODULES,
                    "--no-header-files",
                    "--no-man-pages",
                    "--output=" + home));
            copy(libraries, root);
            if (Files.isDirectory(LOCALE)) {
                copy(Layers.filesUnder(LOCALE), root);
            }
            Files.createDirectory(root.resolve("tmp"));
            Files.writeString(Layers.place(root, "/etc/passwd"), "pumphouse:x:65532:65532::/tmp:/sbin/nologin\n");
        }));
    }

    Path java() {
        return root.resolve(HOME.substring(1)).resolve("bin/java");
    }

    /** Adds to another layer what its native libraries link and this layer lacks, such as libstdc++. */
    void addLinkedLibraries(List<Path> nativeLibraries, Path otherRoot) throws IOException {
        copy(
                systemLibraries(nativeLibraries).stream()
                        .filter(library -> !Files.exists(Path.of(root.toString(), library.toString())))
                        .toList(),
                otherRoot);
    }

    private static List<Path> systemLibraries(List<Path> binaries) throws IOException {
        Set<Path> libraries = new TreeSet<>();
        for (Path binary : binaries) {
            LINKED_LIBRARY
                    .matcher(Command.run(List.of("ldd", binary.toString())))
                    .results()
                    .map(match -> Path.of(match.group(1)))
                    .filter(library -> !library.startsWith(System.getProperty("java.home")))
                    .forEach(libraries::add);
        }
        return List.copyOf(libraries);
    }

    private static void copy(List<Path> files, Path root) throws IOException {
        for (Path file : files) {
            Files.copy(file, Layers.place(root, file.toString()));
        }
    }
}
