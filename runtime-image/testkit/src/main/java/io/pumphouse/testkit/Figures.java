package io.pumphouse.testkit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;

/** The figures measured so far, by any module or process of this checkout: a file each, in the root's target/bench. */
public final class Figures {
    private static final String SUFFIX = ".properties";

    private Figures() {}

    /** Keeps the figure for the final table, and prints it. A missed target fails nothing. */
    public static void record(Figure figure) {
        Properties fields = new Properties();
        fields.setProperty("work", figure.work());
        fields.setProperty("target", figure.target());
        fields.setProperty("measured", figure.measured());
        fields.setProperty("met", Boolean.toString(figure.met()));
        try (Writer file = Files.newBufferedWriter(folder().resolve(figure.name() + SUFFIX))) {
            fields.store(file, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        System.out.printf(
                "%s: %s; target %s: %s%n",
                figure.work(), figure.measured(), figure.target(), figure.met() ? "met" : "missed");
    }

    /** In the order of their names. */
    public static List<Figure> recorded() throws IOException {
        List<Figure> figures = new ArrayList<>();
        try (var files = Files.newDirectoryStream(folder(), "*" + SUFFIX)) {
            for (Path file : files) {
                Properties fields = new Properties();
                try (Reader text = Files.newBufferedReader(file)) {
                    fields.load(text);
                }
                figures.add(new Figure(
                        file.getFileName().toString().replace(SUFFIX, ""),
                        fields.getProperty("work", ""),
                        fields.getProperty("target", ""),
                        fields.getProperty("measured", ""),
                        Boolean.parseBoolean(fields.getProperty("met"))));
            }
        }
        figures.sort(Comparator.comparing(Figure::name));
        return figures;
    }

    public static Path folder() throws IOException {
        return Files.createDirectories(root().resolve("target/bench"));
    }

    /** The checkout that this class was built in, whatever the working directory. */
    public static Path root() {
        Path path = Path.of(URI.create(Figures.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        while (!Files.exists(path.resolve("Makefile"))) {
            path = requireNonNull(path.getParent(), "the test kit was not loaded from a checkout");
        }
        return path;
    }
}
