package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Listener;
import io.pumphouse.e2e.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SinkOutageIT extends ClusterTest {
    private static final int ROWS_PER_SECOND = 5000;

    @Test
    void aSinkThatIsDownLeavesItsSiblingDeliveringAndLaterGetsEveryRow() throws IOException {
        kafka.create("in", 1);
        kafka.create("out", 1);
        int port;
        try (Listener briefly = new Listener(0)) {
            port = briefly.port();
        }
        space.apply(COPY.replace(
                        "spec: {server: kafka, columns: id INTEGER, options: {TOPIC: $NS-out}}",
                        "spec: {columns: id INTEGER}")
                + """
                ---
                kind: SinkWriter
                metadata: {name: healthy}
                spec: {stream: copies, server: kafka, options: {TOPIC: $NS-out}}
                ---
                kind: SinkWriter
                metadata: {name: down}
                spec: {stream: copies, server: NET_CLIENT, options: {REMOTE_HOST: $NODE, REMOTE_PORT: %d}}
                """.formatted(port));
        Supplier<List<String>> sibling = kafka.committed("out");
        eventually().until(() -> "Retrying".equals(space.writer("down").phase()));

        AtomicInteger sent = new AtomicInteger(500_000);
        kafka.sendIds("in", 0, sent.get());
        awaitIds(sibling, sent.get());
        long warm = Rig.residentMegabytes(space.pod(), "VmRSS");
        Rig.throughout(Duration.ofSeconds(Rig.LONG ? 300 : 15), () -> {
            int from = sent.getAndAdd(ROWS_PER_SECOND);
            kafka.sendIds("in", from, from + ROWS_PER_SECOND);
            eventually().until(() -> sibling.get().size() >= from);
        });
        long after = Rig.residentMegabytes(space.pod(), "VmRSS");
        System.out.println(
                "With " + sent + " rows waiting, resident memory went from " + warm + " to " + after + " MB");
        assertThat(after - warm).isLessThan(30);
        eventually().until(() -> space.writer("down").backlogBytes() > 1_000_000);
        assertThat(space.pump("copy").phase()).isEqualTo("Running");

        try (Listener back = new Listener(port)) {
            awaitIds(back::lines, sent.get());
        }
        awaitIds(sibling, sent.get());
    }
}
