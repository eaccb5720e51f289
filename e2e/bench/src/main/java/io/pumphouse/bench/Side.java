package io.pumphouse.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An engine under test. */
enum Side {
    PUMPHOUSE("Pumphouse"),
    FLINK("Flink SQL"),
    /** Shows how much of Flink's cost is its sink. */
    DISCARDING("Flink SQL, discarding sink"),
    /** Only for the filter on a JSON file. */
    BY_HAND("Jackson by hand");

    private final String title;

    Side(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** Writes the job into the run's folder, and gives the command that runs it to its end. */
    List<String> prepare(Case job, long rows, Path run) throws IOException {
        return switch (this) {
            case PUMPHOUSE -> pumphouse(job, rows, run);
            case FLINK -> flink(job, rows, job.transport().sink(run).flink(), run);
            case DISCARDING -> flink(job, rows, Map.of("connector", "blackhole"), run);
            case BY_HAND ->
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-Xmn32m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FilterByHand.class.getName(),
                        folder(job.transport().source(job.inputs().get(0), rows)),
                        folder(job.transport().sink(run)));
        };
    }

    private static String folder(Transport.End end) {
        return String.valueOf(end.pumphouse().get("DIRECTORY"));
    }

    private static List<String> pumphouse(Case job, long rows, Path run) throws IOException {
        Query query = job.query();
        List<Object> resources = new ArrayList<>();
        for (Input input : job.inputs()) {
            Map<String, Object> spec = stream(input.columns(), job.transport().source(input, rows));
            if (input.tableKey() != null) {
                spec.put("mode", "Table");
            } else if (query.pumphouseNeedsTime()) {
                spec.put("rowtime", Map.of("column", "ts", "lateness", "5s"));
            }
            resources.add(resource("ForeignStream", input.name(), spec));
        }
        resources.add(resource(
                "ForeignStream",
                "results",
                stream(query.columns(), job.transport().sink(run))));
        resources.add(resource(
                "Pump", "bench", Map.of("state", "Started", "sql", "INSERT INTO results " + query.pumphouse())));
        Path manifests = run.resolve("job.json");
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(manifests.toFile(), Map.of("apiVersion", "v1", "kind", "List", "items", resources));
        return List.of(
                Rig.LAUNCHER.toString(),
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

    private static List<String> flink(Case job, long rows, Map<String, String> sink, Path run) throws IOException {
        Query query = job.query();
        List<String> statements = new ArrayList<>();
        for (Input input : job.inputs()) {
            String columns = input.columns()
                    + (query.flinkNeedsTime() ? ", WATERMARK FOR ts AS ts - INTERVAL '5' SECOND" : "")
                    + (input.tableKey() == null ? "" : ", PRIMARY KEY (" + input.tableKey() + ") NOT ENFORCED");
            statements.add(FlinkJob.table(
                    input.name(), columns, job.transport().source(input, rows).flink()));
        }
        statements.add(FlinkJob.table("results", query.columns(), sink));
        statements.add("INSERT INTO results " + query.flink());
        return FlinkJob.command(run, Map.of("parallelism.default", Integer.toString(job.workers())), statements);
    }
}
