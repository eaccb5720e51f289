package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.MaskedLog;
import io.pumphouse.testkit.kafka.KafkaBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workers go on reading while their sink's broker is down for longer than a transaction may last. */
class WorkersOutageIT {
    private static final String SERVER = """
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignServer
            metadata: {name: kafka}
            spec: {type: kafka, options: {SEED_BROKERS: "$BROKER", transaction.timeout.ms: 2000}}
            """;

    @Test
    void eachResultIsCommittedOnce(@TempDir Path root) throws Exception {
        MaskedLog.install("warn");
        try (KafkaBroker broker = KafkaBroker.in(root.resolve("broker"))
                .set("transaction.abort.timed.out.transaction.cleanup.interval.ms", "200")
                .start()) {
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
                admin.createTopics(List.of(new NewTopic("totals", 1, (short) 1)))
                        .all()
                        .get();
            }
            Workspace work = new Workspace(root)
                    .pump(
                            Workspace.TOTALS,
                            "until: '2026-01-01T00:03:00Z'\n" + SERVER.replace("$BROKER", broker.address()))
                    .edit("FILE_SERVER\n  columns: city", "kafka\n  columns: city")
                    .edit("DIRECTORY: out", "TOPIC: totals")
                    .append("00:01,Oslo,5", "01:30,Rome,1");
            // The common pool may have one thread, which waiting for the broker's end needs.
            CompletableFuture<Invocation> run =
                    CompletableFuture.supplyAsync(() -> work.run("--workers", 2), task -> new Thread(task).start());
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> WorkerPodsIT.committed(broker).size() == 1);

            broker.kill();
            work.append("01:31,Rome,2", "02:30,Oslo,7", "04:00,Bern,1");
            Thread.sleep(3_000);
            broker.start();

            run.get(90, TimeUnit.SECONDS).exits(0);
            await().atMost(Duration.ofSeconds(20))
                    .untilAsserted(() -> assertThat(WorkerPodsIT.committed(broker))
                            .containsExactlyInAnyOrder("Oslo,5", "Rome,3", "Oslo,7"));
        }
    }
}
