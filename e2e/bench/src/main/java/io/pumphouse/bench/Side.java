package io.pumphouse.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An engine under test. */
enum Side {
    PUMPHOUSE("Pumphouse"),
    FLINK("Flink SQL"),
    /** Shows how much of Flink's cost is its sink. */
    DISCARDING("Flink SQL, discarding sink");

    private final String title;

    Side(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** Writes the job into the run's folder, and gives the command that runs it to its end. */
    List<String> prepare(Case job, long rows, Path run, Path launcher) throws IOException {
        Transport.End source = job.transport().source(rows);
        return switch (this) {
            case PUMPHOUSE -> pumphouse(job, source, job.transport().sink(run), run, launcher);
            case FLINK -> flink(job, source.flink(), job.transport().sink(run).flink(), run);
            case DISCARDING -> flink(job, source.flink(), Map.of("connector", "blackhole"), run);
        };
    }

    private static List<String> pumphouse(Case job, Transport.End source, Transport.End sink, Path run, Path launcher)
            throws IOException {
        Query query = job.query();
        Map<String, Object> orders = stream(Orders.COLUMNS, source);
        if (query.eventTime()) {
            orders.put("rowtime", Map.of("column", "ts", "lateness", "5s"));
        }
        List<Object> resources = List.of(
                resource("ForeignStream", "orders", orders),
                resource("ForeignStream", "results", stream(query.columns(), sink)),
                resource(
                        "Pump",
                        "bench",
                        Map.of("state", "Started", "sql", "INSERT INTO results " + query.pumphouse())));
        Path manifests = run.resolve("job.json");
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(manifests.toFile(), Map.of("apiVersion", "v1", "kind", "List", "items", resources));
        return List.of(
                launcher.toString(),
                "run",
                "-f",
                manifests.toString(),
                "--once",
                "--workers",
                Integer.toString(job.workers()),
                "--state",
                run.resolve("state").toString());
    }

    private static Map<String, Object> stream(String columns, Transport.End end) {
        return new HashMap<>(Map.of("server", end.server(), "columns", columns, "options", end.pumphouse()));
    }

    private static Map<String, Object> resource(String kind, String name, Map<String, Object> spec) {
        return Map.of(
                "apiVersion", "pumphouse.io/v1alpha1", "kind", kind, "metadata", Map.of("name", name), "spec", spec);
    }

    private static List<String> flink(Case job, Map<String, String> source, Map<String, String> sink, Path run)
            throws IOException {
        Query query = job.query();
        String watermark = query.eventTime() ? ", WATERMARK FOR ts AS ts - INTERVAL '5' SECOND" : "";
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-Djava.io.tmpdir=" + run,
                "-cp",
                System.getProperty("java.class.path"),
                FlinkJob.class.getName(),
                run.resolve("state").toUri().toString(),
                Integer.toString(job.workers()),
                table("orders", Orders.COLUMNS + watermark, source),
                table("results", query.columns(), sink),
                "INSERT INTO results " + query.flink());
    }

    private static String table(String name, String columns, Map<String, String> options) {
        return options.entrySet().stream()
                .map(option ->
                        "'" + option.getKey() + "' = '" + option.getValue().replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (" + columns + ") WITH (", ")"));
    }
}
