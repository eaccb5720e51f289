package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Kafka;
import io.pumphouse.e2e.rig.Numbers;
import io.pumphouse.e2e.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Numbered rows flow through a window, and past it, to Kafka and to files while everything that can go wrong does. */
class FaultsIT extends ClusterTest {
    private static final int FAULTS = Rig.LONG ? 50 : 9;

    private static final String PIPELINE = Numbers.STREAM + """
            ---
            kind: ForeignStream
            metadata: {name: each-row}
            spec: {columns: n BIGINT}
            ---
            kind: ForeignStream
            metadata: {name: sums}
            spec: {columns: "k BIGINT, total BIGINT, rows_in BIGINT"}
            ---
            kind: Pump
            metadata: {name: read}
            spec: {state: Started, sql: INSERT INTO each_row SELECT STREAM n FROM numbered WHERE n > -1}
            ---
            kind: Pump
            metadata: {name: sum}
            spec:
              state: Started
              sql: |
                INSERT INTO sums SELECT STREAM MOD(n, 3), SUM(n), COUNT(*) FROM each_row AS r
                GROUP BY FLOOR(r.ROWTIME TO MINUTE), MOD(n, 3)
            """;

    private static final String WRITERS = """
            kind: SinkWriter
            metadata: {name: %1$s-to-kafka}
            spec: {stream: %1$s, server: kafka, options: {TOPIC: $NS-%1$s, transaction.timeout.ms: 10000}}
            ---
            kind: SinkWriter
            metadata: {name: %1$s-to-files}
            spec: {stream: %1$s, server: FILE_SERVER, options: {DIRECTORY: %1$s, FORMATTER: json, FILE_ROTATION_SIZE: 200k}}
            """;

    private interface Fault {
        void happen(int number) throws IOException;
    }

    @Test
    void noRowIsLostOrRepeated() throws IOException {
        List.of("numbered", "each-row", "sums").forEach(topic -> kafka.create(topic, 3));
        space.apply(PIPELINE + "---\n" + WRITERS.formatted("each-row") + "---\n" + WRITERS.formatted("sums"));
        Supplier<List<String>> rows = kafka.committed("each-row");
        List<Fault> faults = faults();
        Random random = new Random(3);
        Numbers source = new Numbers(kafka, 3);
        try (source) {
            for (int number = 0; number < FAULTS; number++) {
                if (number % faults.size() == 0) {
                    Collections.shuffle(faults, random);
                }
                // Each fault meets rows in flight, at any moment of a checkpoint's interval.
                int before = rows.get().size();
                eventually().until(() -> rows.get().size() > before);
                Rig.pause(random.nextInt(1000));
                faults.get(number % faults.size()).happen(number);
            }
        }
        check(source, rows);
    }

    private List<Fault> faults() {
        return new ArrayList<>(List.of(
                number -> Rig.kill(space::pod),
                number -> Rig.kill(Rig::operator),
                number -> {
                    Kafka.BROKER.stop();
                    Kafka.BROKER.start();
                },
                number -> outlastTheTransactionTimeout(),
                number -> kafka.setPassword("rotated-" + number),
                number -> space.edit(
                        "pump/read",
                        "{sql: INSERT INTO each_row SELECT STREAM n FROM numbered WHERE n > -" + (2 + number) + "}"),
                number -> stopAndStart("pump/read"),
                number -> stopAndStart(number % 2 == 0 ? "pump/sum" : "sinkwriter/each-row-to-files"),
                number -> {
                    space.edit("pump/sum", "{onError: " + (number % 2 == 0 ? "Stop" : "DeadLetter") + "}");
                    Rig.kill(space::pod);
                }));
    }

    /** The pod dies too, so that the transaction left open is one whose writer no longer exists. */
    private void outlastTheTransactionTimeout() throws IOException {
        Kafka.BROKER.stop();
        Rig.kill(space::pod);
        Rig.pause(12_000);
        Kafka.BROKER.start();
    }

    private void stopAndStart(String member) {
        space.edit(member, "{state: Stopped}");
        space.kubectl("wait", "--for=jsonpath={.status.phase}=Stopped", member, "--timeout=3m");
        Rig.pause(1000);
        space.edit(member, "{state: Started}");
    }

    private void check(Numbers source, Supplier<List<String>> rows) throws IOException {
        List<String> numbers = LongStream.range(0, source.sent())
                .mapToObj(n -> "{\"n\":" + n + "}")
                .toList();
        List<String> sums = source.sumsByMinute(3);
        Supplier<List<String>> totals = kafka.committed("sums");
        eventually()
                .until(() -> rows.get().size() >= numbers.size() && totals.get().size() >= sums.size());
        for (String member : List.of(
                "pump/read",
                "pump/sum",
                "sinkwriter/each-row-to-files",
                "sinkwriter/sums-to-files",
                "sinkwriter/each-row-to-kafka",
                "sinkwriter/sums-to-kafka")) {
            space.edit(member, "{state: Stopped}");
        }
        eventually().until(() -> space.pod() == null);
        assertSame(rows.get(), numbers);
        assertSame(totals.get(), sums);
        assertSame(filed("each-row"), numbers);
        assertSame(filed("sums"), sums);
        assertThat(space.pump("sum").errors()).isZero();
        System.out.println(FAULTS + " faults: " + numbers.size() + " rows and " + sums.size()
                + " totals, each once in Kafka and once in files");
    }

    private List<String> filed(String directory) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(space.volume().resolve("data").resolve(directory))) {
            for (Path file : files.toList()) {
                assertThat(file.getFileName().toString()).doesNotStartWith(".");
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }
}
