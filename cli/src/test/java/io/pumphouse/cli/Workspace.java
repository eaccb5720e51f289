package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A folder with a pipeline from {@code in} to {@code out}, which a test edits and runs. */
record Workspace(Path root) {
    static final String COPY = "INSERT INTO results SELECT STREAM city, amount FROM orders";
    static final String TOTALS = "INSERT INTO results SELECT STREAM city, SUM(amount) FROM orders AS o"
            + " GROUP BY FLOOR(o.ROWTIME TO MINUTE), city";

    private static final String PIPELINE = """
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: orders}
            spec:
              server: FILE_SERVER
              columns: ts TIMESTAMP, city VARCHAR(5), amount INTEGER
              rowtime: {column: ts}
              options: {DIRECTORY: in, PARSER: csv}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: results}
            spec:
              server: FILE_SERVER
              columns: city VARCHAR, amount BIGINT
              options: {DIRECTORY: out, FORMATTER: csv}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: move}
            spec:
              state: Started
              sql:\s""";

    /** The further lines go in the pump's spec. */
    Workspace pump(String sql, String... lines) throws IOException {
        Files.writeString(manifest(), PIPELINE + sql + "\n  " + String.join("\n  ", lines) + "\n");
        return this;
    }

    Workspace edit(String from, String to) throws IOException {
        String text = Files.readString(manifest());
        assertThat(text).contains(from);
        Files.writeString(manifest(), text.replace(from, to));
        return this;
    }

    /** Each row starts with its minutes and seconds, as in {@code 01:30,Oslo,5}. */
    Workspace append(String... rows) throws IOException {
        Files.write(
                Files.createDirectories(root.resolve("in")).resolve("orders.csv"),
                Stream.of(rows).map(row -> "2026-01-01 00:" + row).toList(),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        return this;
    }

    Path manifest() {
        return root.resolve("pipeline.yaml");
    }

    Path state() {
        return root.resolve("state");
    }

    Invocation run(Object... more) {
        return Invocation.of(Stream.concat(Stream.of("run", "-f", manifest(), "--data", root), Stream.of(more))
                .toArray());
    }

    Invocation resume() {
        return run("--once", "--state", state());
    }

    Invocation errors(Object... words) {
        return Invocation.of(Stream.concat(Stream.of("errors", "--state", state()), Stream.of(words))
                .toArray());
    }

    List<String> results() throws IOException {
        return finishedLines(root.resolve("out"));
    }

    static List<String> finishedLines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (var files = Files.newDirectoryStream(folder, "[!.]*")) {
            for (Path file : files) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }
}
