package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Numbers;
import io.pumphouse.e2e.rig.Rig;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WorkersIT extends ClusterTest {
    private static final int PARTITIONS = 6;
    private static final int KEYS = 20;

    private static final String PUMPS = Numbers.STREAM + """
            ---
            kind: ForeignStream
            metadata: {name: sums}
            spec: {server: kafka, columns: "k BIGINT, total BIGINT, rows_in BIGINT", options: {TOPIC: $NS-sums}}
            ---
            kind: ForeignStream
            metadata: {name: pairs}
            spec: {server: kafka, columns: "n BIGINT, earlier BIGINT", options: {TOPIC: $NS-pairs}}
            ---
            kind: Pump
            metadata: {name: sum}
            spec:
              state: Started
              sql: |
                INSERT INTO sums SELECT STREAM MOD(n, 20), SUM(n), COUNT(*) FROM numbered AS r WHERE n >= 0
                GROUP BY FLOOR(r.ROWTIME TO MINUTE), MOD(n, 20)
            ---
            kind: Pump
            metadata: {name: pair}
            spec:
              state: Started
              sql: |
                INSERT INTO pairs SELECT STREAM a.n, b.n
                FROM numbered AS a JOIN numbered OVER (RANGE INTERVAL '1' MINUTE PRECEDING) AS b ON a.n - 500 = b.n
            """;

    @Test
    void aWindowAndAJoinLoseAndRepeatNothingWhileWorkersComeGoAndDie() {
        kafka.create("numbered", PARTITIONS);
        kafka.create("sums", 2);
        kafka.create("pairs", 2);
        space.apply(PUMPS);
        Supplier<List<String>> sums = kafka.committed("sums");
        Supplier<List<String>> pairs = kafka.committed("pairs");
        Numbers numbers = new Numbers(kafka, PARTITIONS);
        try (numbers) {
            List<Runnable> changes = List.of(
                    () -> scale(2),
                    () -> Rig.kill(() -> space.pod("pumphouse-default-workers-1")),
                    () -> scale(3),
                    () -> Rig.kill(space::pod),
                    () -> scale(1));
            for (Runnable change : changes) {
                awaitRowsSentFromNow(numbers, pairs);
                change.run();
            }
            awaitRowsSentFromNow(numbers, pairs);
        }

        List<String> expectedPairs = LongStream.range(500, numbers.sent())
                .mapToObj(n -> "{\"n\":" + n + ",\"earlier\":" + (n - 500) + "}")
                .toList();
        List<String> expectedSums = numbers.sumsByMinute(KEYS);
        eventually()
                .until(() ->
                        pairs.get().size() >= expectedPairs.size() && sums.get().size() >= expectedSums.size());
        assertSame(pairs.get(), expectedPairs);
        assertSame(sums.get(), expectedSums);
        space.awaitRows("pair", expectedPairs.size());
        space.awaitRows("sum", expectedSums.size());
        eventually().until(() -> space.pod("pumphouse-default-workers-0") == null);
        System.out.println("1, 2, 3, 1 workers: " + expectedPairs.size() + " pairs and " + expectedSums.size()
                + " totals, each once");
    }

    @Test
    void withNoVolumeToShareStatusSaysSoAndTheOnePodGoesOn() {
        Supplier<List<String>> out = copyTenRows();
        String life = space.podLife();
        space.edit("pumpruntime/default", "{workers: 2, storage: {sharedClassName: absent}}");
        eventually().untilAsserted(() -> assertThat(runtimeStatus("message")).contains("ReadWriteMany"));
        kafka.sendIds("in", 10, 20);
        awaitIds(out, 20);
        assertThat(space.podLife()).isEqualTo(life);
    }

    private void scale(int workers) {
        space.kubectl("scale", "pumpruntime/default", "--replicas=" + workers);
        eventually().untilAsserted(() -> assertThat(runtimeStatus("workers")).isEqualTo(Integer.toString(workers)));
        space.await("pair", "Running");
        space.await("sum", "Running");
    }

    private String runtimeStatus(String field) {
        return space.kubectl("get", "pumpruntime/default", "-o", "jsonpath={.status." + field + "}");
    }

    private static void awaitRowsSentFromNow(Numbers numbers, Supplier<List<String>> pairs) {
        long sent = numbers.sent();
        eventually().until(() -> pairs.get().size() > sent);
    }
}
