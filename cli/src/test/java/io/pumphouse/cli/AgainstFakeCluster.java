package io.pumphouse.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a cluster, and a pipeline from Kafka through two pumps to a writer. */
abstract class AgainstFakeCluster {
    static final String SERVER = """
            kind: Secret
            metadata: {name: login}
            stringData: {SEED_BROKERS: "planted-host:9092"}
            ---
            kind: ForeignServer
            metadata: {name: broker}
            spec: {type: kafka, options: {PARSER: json}, optionsFrom: [{secretRef: {name: login}}]}
            ---
            kind: ConfigMap
            metadata: {name: topics}
            data: {TOPIC: orders}
            ---
            """;
    static final String PIPELINE = """
            kind: ForeignStream
            metadata: {name: orders}
            spec: {server: broker, columns: "city VARCHAR, amount INTEGER", optionsFrom: [{configMapRef: {name: topics}}]}
            ---
            kind: ForeignStream
            metadata: {name: large}
            spec: {columns: "city VARCHAR, amount INTEGER"}
            ---
            kind: ForeignStream
            metadata: {name: totals}
            spec: {columns: "city VARCHAR, total BIGINT"}
            ---
            kind: Pump
            metadata: {name: pick, labels: {team: a, kustomize.toolkit.fluxcd.io/name: apps}}
            spec: {state: Started, sql: "INSERT INTO large SELECT STREAM city, amount FROM orders WHERE amount > 5"}
            ---
            kind: Pump
            metadata: {name: add}
            spec:
              state: Started
              sql: INSERT INTO totals SELECT STREAM city, SUM(amount) FROM large AS l GROUP BY FLOOR(l.ROWTIME TO MINUTE), city
            ---
            kind: SinkWriter
            metadata: {name: send, labels: {team: a}}
            spec: {state: Started, stream: totals, server: IN_MEMORY_QUEUE, options: {NAME: sent}}
            """;

    FakeCluster cluster;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        cluster = new FakeCluster(folder);
    }

    @AfterEach
    void stopServing() {
        cluster.close();
    }
}
