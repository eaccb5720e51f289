package io.pumphouse.images;

import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.common.base.Splitter;
import io.pumphouse.testkit.kafka.KafkaBroker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The program of a runtime's pod, with its native libraries unpacked and an ahead-of-time cache. */
final class RuntimeImage {
    private static final Path BUILT = Path.of("runtime-image/app/target");
    private static final Path FULL = Path.of("runtime-image/full/target");
    private static final Path COMPILER_FLAGS = Path.of("runtime-image/compiler.flags");
    private static final String MAIN = "io.pumphouse.app.RuntimeMain";
    private static final String JARS = "/app/lib/";
    private static final String NATIVE = "/app/native/";
    private static final String CACHE = "/app/runtime.aot";

    /** Training shares these, since a cache serves only a JVM set up alike. The operator adds the memory limits. */
    private static final List<String> FLAGS = List.of(
            "-XX:+UseSerialGC",
            "-XX:+UseCompactObjectHeaders",
            "-Xms40m",
            // Batches die young if the survivor spaces can hold those in flight.
            "-Xmn24m",
            "-XX:SurvivorRatio=2",
            "-XX:MinHeapFreeRatio=20",
            "-XX:MaxHeapFreeRatio=40",
            "-XX:-ShrinkHeapInSteps",
            "-XX:ReservedCodeCacheSize=96m",
            "-XX:CICompilerCount=2",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            "-Dorg.xerial.snappy.use.systemlib=true");

    private RuntimeImage() {}

    /** The small image, and the full one, which adds the heavy clients and Flink to it. */
    static List<Image> stage(Layers layers, Optional<JavaLayer> java) throws IOException {
        List<Path> jars = classPath(BUILT);
        List<Path> staged = new ArrayList<>(stageJars("runtime", jars, layers, java));
        List<String> entrypoint = new ArrayList<>(List.of("java", "-XX:TrimNativeHeapInterval=10000"));
        // A cache fits one build of Java only, and that of another base image cannot be run here.
        if (java.isPresent()) {
            List<Path> program = List.copyOf(staged);
            staged.add(0, java.get().root());
            staged.add(layers.stage(
                    "runtime-cache",
                    List.of(),
                    staged.toString() + flags(),
                    root -> train(java.get(), program, jars, root)));
            entrypoint.add("-XX:AOTCache=" + CACHE);
        }
        Set<Path> names = jars.stream().map(Path::getFileName).collect(Collectors.toSet());
        List<Path> heavy = classPath(FULL).stream()
                .filter(jar -> !names.contains(jar.getFileName()))
                .toList();
        // The cache serves both, since it allows more jars at the end of the class path.
        return List.of(
                image("runtime", staged, entrypoint, jars),
                image(
                        "runtime-full",
                        join(staged, stageJars("heavy", heavy, layers, java)),
                        entrypoint,
                        join(jars, heavy)));
    }

    private static Image image(String name, List<Path> layers, List<String> java, List<Path> jars) throws IOException {
        // Told nothing, RocksDB starts a shell to find out.
        return new Image(
                name,
                layers,
                join(java, arguments("", jars)),
                Map.of("ROCKSDB_MUSL_LIBC", "false", "MALLOC_ARENA_MAX", "2"));
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** A layer of libraries, and one of our own jars, which change more often. */
    private static List<Path> stageJars(String name, List<Path> jars, Layers layers, Optional<JavaLayer> java)
            throws IOException {
        List<Path> libraries = jars.stream().filter(jar -> !isOurs(jar)).toList();
        List<Path> ours = jars.stream().filter(RuntimeImage::isOurs).toList();
        Path libraryLayer = layers.stage(name + "-libraries", libraries, java.toString(), root -> {
            pack(libraries, root);
            if (java.isPresent()) {
                java.get().addLinkedLibraries(Layers.filesUnder(Layers.place(root, NATIVE)), root);
            }
        });
        return List.of(libraryLayer, layers.stage(name, ours, "", root -> pack(ours, root)));
    }

    private static List<Path> classPath(Path built) throws IOException {
        Stream<Path> own = Layers.filesUnder(built).stream()
                .filter(file -> built.relativize(file).toString().matches("pumphouse-[^/]*(?<!-tests)\\.jar"));
        Stream<Path> dependencies = Splitter.on(File.pathSeparator)
                .trimResults()
                .splitToStream(Files.readString(built.resolve("classpath")))
                .map(Path::of);
        return Stream.concat(own, dependencies).toList();
    }

    private static boolean isOurs(Path jar) {
        return jar.getFileName().toString().startsWith("pumphouse-");
    }

    private static void pack(List<Path> jars, Path root) throws IOException {
        Path nativeFolder = Files.createDirectories(Layers.place(root, NATIVE));
        for (Path jar : jars) {
            SlimJar.write(jar, Layers.place(root, JARS + jar.getFileName()), nativeFolder, Architecture.ofHost());
        }
    }

    private static List<String> flags() throws IOException {
        return Stream.concat(FLAGS.stream(), Files.readAllLines(COMPILER_FLAGS).stream())
                .filter(line -> line.startsWith("-"))
                .toList();
    }

    private static List<String> arguments(String root, List<Path> jars) throws IOException {
        List<String> arguments = new ArrayList<>(flags());
        arguments.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Djava.library.path=" + root + NATIVE,
                "-cp",
                jars.stream().map(jar -> root + JARS + jar.getFileName()).collect(Collectors.joining(":")),
                MAIN));
        return arguments;
    }

    /** The JVM accepts a class path that has moved as a whole, provided that each jar keeps its size and time. */
    private static void train(JavaLayer java, List<Path> program, List<Path> jars, Path root) throws IOException {
        FileTime timeInImage = FileTime.from(FileEntriesLayer.DEFAULT_MODIFICATION_TIME);
        Path stage = Files.createTempDirectory("pumphouse-training");
        try {
            for (Path layer : program) {
                for (Path file : Layers.filesUnder(layer.resolve("app"))) {
                    Files.setLastModifiedTime(
                            Files.copy(file, Layers.place(stage, "/" + layer.relativize(file))), timeInImage);
                }
            }
            List<String> command = new ArrayList<>(
                    List.of(java.java().toString(), "-Xmx256m", "-XX:AOTCacheOutput=" + Layers.place(root, CACHE)));
            command.addAll(arguments(stage.toString(), jars));
            try (KafkaBroker broker = KafkaBroker.in(stage.resolve("broker")).start()) {
                command.addAll(List.of(
                        "--train", Files.createDirectory(stage.resolve("work")).toString(), broker.address()));
                Command.run(command);
            }
        } finally {
            Layers.delete(stage);
        }
    }
}
