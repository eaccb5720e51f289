package io.pumphouse.images;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The operator, as Quarkus laid it out. */
final class OperatorImage {
    private static final Path BUILT = Path.of("operator/target/quarkus-app");

    private OperatorImage() {}

    static Image stage(Layers layers, Optional<JavaLayer> java) throws IOException {
        List<Path> files = Layers.filesUnder(BUILT);
        List<Path> staged = new ArrayList<>();
        java.ifPresent(layer -> staged.add(layer.root()));
        staged.add(copy(
                layers,
                "operator-libraries",
                files.stream().filter(OperatorImage::isLibrary).toList()));
        staged.add(copy(
                layers,
                "operator",
                files.stream().filter(file -> !isLibrary(file)).toList()));
        return new Image(
                "operator",
                staged,
                List.of(
                        "java",
                        "-XX:+UseSerialGC",
                        "-XX:+UseCompactObjectHeaders",
                        // It waits far more than it computes, and the optimising compiler would double its start-up
                        // work.
                        "-XX:TieredStopAtLevel=1",
                        "-Xms48m",
                        // With these, a HeapTrimmer keeps the heap near what is alive in it.
                        "-Xmn32m",
                        "-XX:MinHeapFreeRatio=30",
                        "-XX:MaxHeapFreeRatio=50",
                        "-XX:-ShrinkHeapInSteps",
                        "-XX:TrimNativeHeapInterval=10000",
                        "-XX:MaxRAMPercentage=65",
                        "-XX:+ExitOnOutOfMemoryError",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-jar",
                        "/app/quarkus-run.jar"),
                Map.of());
    }

    private static boolean isLibrary(Path file) {
        return file.startsWith(BUILT.resolve("lib"))
                && !file.getFileName().toString().startsWith("io.pumphouse.");
    }

    private static Path copy(Layers layers, String name, List<Path> files) throws IOException {
        return layers.stage(name, files, "", root -> {
            for (Path file : files) {
                Files.copy(file, Layers.place(root, "/app/" + BUILT.relativize(file)));
            }
        });
    }
}
