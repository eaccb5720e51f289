package io.pumphouse.bench;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Flink SQL in one process tuned for throughput. Takes a checkpoint folder, the parallelism, then statements. */
public final class FlinkJob {
    private FlinkJob() {}

    public static void main(String[] args) throws ExecutionException, InterruptedException {
        TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(Map.of(
                "parallelism.default", args[1],
                "pipeline.object-reuse", "true",
                "state.backend.type", "hashmap",
                "execution.checkpointing.interval", "10 s",
                "execution.checkpointing.dir", args[0],
                "restart-strategy.type", "none",
                "table.local-time-zone", "UTC",
                "rest.bind-address", "127.0.0.1",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1")));
        for (String statement : List.of(args).subList(2, args.length)) {
            tables.executeSql(statement).await();
        }
    }
}
