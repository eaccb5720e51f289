package io.pumphouse.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Flink SQL in a process of its own, tuned for throughput. Its arguments are statements. */
public final class FlinkJob {
    /** Marks the system properties that are Flink's settings. */
    private static final String SETTING = "job.";

    private static final Map<String, String> TUNED = Map.of(
            "pipeline.object-reuse", "true",
            "state.backend.type", "hashmap",
            "execution.checkpointing.interval", "10 s",
            "restart-strategy.type", "none",
            "table.local-time-zone", "UTC",
            "rest.bind-address", "127.0.0.1",
            "jobmanager.bind-host", "127.0.0.1",
            "taskmanager.bind-host", "127.0.0.1");

    private FlinkJob() {}

    /** The command that runs the statements to their end, with these settings over the usual ones. */
    static List<String> command(Path run, Map<String, String> settings, List<String> statements) {
        Map<String, String> all = new HashMap<>(TUNED);
        all.put("parallelism.default", "1");
        all.put("execution.checkpointing.dir", run.resolve("state").toUri().toString());
        all.putAll(settings);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                // A task manager's heap is fixed too.
                "-Xms4g",
                "-Xmx4g",
                "-Djava.io.tmpdir=" + run));
        all.forEach((key, value) -> command.add(flag(key, value)));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), FlinkJob.class.getName()));
        command.addAll(statements);
        return command;
    }

    /** The JVM flag that gives the job a setting. */
    static String flag(String key, String value) {
        return "-D" + SETTING + key + "=" + value;
    }

    /** The statement that declares a table. */
    static String table(String name, String columns, Map<String, String> options) {
        return options.entrySet().stream()
                .map(option ->
                        "'" + option.getKey() + "' = '" + option.getValue().replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (" + columns + ") WITH (", ")"));
    }

    public static void main(String[] statements) throws ExecutionException, InterruptedException {
        Configuration settings = new Configuration();
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith(SETTING))
                .forEach(key -> settings.setString(key.substring(SETTING.length()), System.getProperty(key)));
        TableEnvironment tables = TableEnvironment.create(settings);
        for (String statement : statements) {
            tables.executeSql(statement).await();
        }
    }
}
