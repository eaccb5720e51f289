package io.pumphouse.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test a namespace and a Kafka server, and shows what was going on if it fails. */
public abstract class ClusterTest {
    protected static final String PASSWORD = "planted-Pa55word";

    /** A pump "copy" from the topic "in" to the topic "out". */
    protected static final String COPY = """
            kind: ForeignStream
            metadata: {name: ids}
            spec: {server: kafka, columns: id INTEGER, options: {TOPIC: $NS-in}}
            ---
            kind: ForeignStream
            metadata: {name: copies}
            spec: {server: kafka, columns: id INTEGER, options: {TOPIC: $NS-out}}
            ---
            kind: Pump
            metadata: {name: copy}
            spec: {state: Started, sql: INSERT INTO copies SELECT STREAM id FROM ids}
            """;

    /** The common pool may have one thread, which waiting for a process needs. */
    protected static final Executor OWN_THREAD = task -> new Thread(task).start();

    protected Space space;
    protected Kafka kafka;

    @RegisterExtension
    final AfterTestExecutionCallback showTrouble = context -> {
        if (context.getExecutionException().isPresent()) {
            System.out.println(space.kubectl("get", "pumphouse,pods", "-o", "wide"));
            System.out.println(Shell.run("kubectl", "", "-n", space.name, "logs", Space.POD, "--tail=15")
                    .output());
            System.out.println(Shell.run(
                            "kubectl",
                            "",
                            "-n",
                            Rig.OPERATOR_NAMESPACE,
                            "logs",
                            Rig.operator().getMetadata().getName(),
                            "--tail=15")
                    .output());
        }
    };

    @BeforeEach
    void createNamespace() {
        space = new Space("e2e");
        kafka = new Kafka(space, PASSWORD);
    }

    @AfterEach
    void deleteNamespace() {
        kafka.close();
        space.close();
    }

    /** Runs {@link #COPY} until it has delivered ten rows, and gives the committed output. */
    protected Supplier<List<String>> copyTenRows() {
        kafka.create("in", 1);
        kafka.create("out", 1);
        kafka.sendIds("in", 0, 10);
        space.apply(COPY);
        Supplier<List<String>> out = kafka.committed("out");
        awaitIds(out, 10);
        space.await("copy", "Running");
        return out;
    }

    /** Each id below the count, once and in order. */
    protected static void awaitIds(Supplier<List<String>> out, int count) {
        Rig.eventually().until(() -> out.get().size() >= count);
        assertSame(
                out.get(),
                IntStream.range(0, count).mapToObj(id -> "{\"id\":" + id + "}").toList());
    }

    /** Compares long lists, in any order, and says briefly how they differ. */
    protected static void assertSame(Collection<String> actual, Collection<String> expected) {
        Map<String, Integer> surplus = new HashMap<>();
        actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        assertThat(surplus.entrySet().stream().limit(10))
                .as("%d rows are repeated or wrong (+), or lost (-)", surplus.size())
                .isEmpty();
    }
}
