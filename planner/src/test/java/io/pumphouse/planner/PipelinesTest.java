package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.copy;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.qualify;
import static io.pumphouse.planner.Cluster.runtime;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.withKafka;
import static io.pumphouse.planner.Cluster.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelinesTest {
    private final Cluster cluster = withKafka();

    @Test
    void aPumpWaitsForAReaderAtEveryRemoveAndReadersStartFirst() {
        cluster.apply(
                stream("a", COLUMNS),
                stream("b", COLUMNS),
                started("p1", "orders", "a"),
                started("p2", "a", "b"),
                copy("p3", "b", "results", ""));
        assertThat(cluster.status("Pump", "p1")).startsWith("WAITING NoReader").contains("Pump shop/p2 is waiting too");
        assertThat(cluster.status("Pump", "p2")).contains("start Pump shop/p3");
        assertThat(cluster.running()).isEmpty();

        cluster.apply(started("p3", "b", "results"));
        assertThat(cluster.running()).containsExactly("p3", "p2", "p1");

        cluster.apply(copy("p3", "b", "results", ""));
        assertThat(cluster.running()).containsExactly("p2", "p1");

        cluster.delete("Pump", "p3");
        assertThat(cluster.running()).containsExactly("p1");
    }

    @ParameterizedTest
    @CsvSource({"Started", "Stopped"})
    void aPumpNamesItsInvalidReaderButNoInvalidFeeder(String state) {
        cluster.apply(
                stream("a", COLUMNS),
                started("feed", "orders", "a"),
                pump("also", "INSERT INTO a SELECT STREAM id, cty FROM orders", "state: " + state));
        assertThat(cluster.status("Pump", "feed")).contains("add a SinkWriter");

        cluster.apply(writer("send", "stream: a, server: QUEUE, options: {NAM: x}, state: " + state));
        assertThat(cluster.status("Pump", "feed")).contains("NoReader", "mend SinkWriter shop/send, which is invalid");

        cluster.apply(pump("read", "INSERT INTO results SELECT STREAM id, cty FROM a", "state: " + state));
        cluster.delete("SinkWriter", "send");
        assertThat(cluster.status("Pump", "feed")).contains("NoReader", "mend Pump shop/read, which is invalid");
    }

    @Test
    void aNewPipelineStartsOnceItIsValidAndStill() {
        cluster.applyOnly(
                stream("a", COLUMNS),
                started("feed", "orders", "a"),
                started("one", "a", "results"),
                started("lone", "orders", "results"));
        assertThat(cluster.running()).containsExactly("lone");
        cluster.pass(Duration.ofMillis(1500));
        cluster.applyOnly(writer("two", "stream: a, server: QUEUE"));
        cluster.pass(Duration.ofMillis(1999));
        assertThat(cluster.status("Pump", "feed")).startsWith("WAITING Settling");

        cluster.apply(pump("three", "INSERT INTO results SELECT STREAM id, cty FROM a", "state: Started"));
        cluster.pass(Duration.ofHours(1));
        assertThat(cluster.status("Pump", "feed"))
                .startsWith("WAITING PipelineIncomplete")
                .contains("Pump shop/three");

        cluster.apply(started("three", "a", "results"));
        assertThat(cluster.running()).containsExactly("two", "one", "three", "feed", "lone");
        assertThat(cluster.outcome.planAgainAt()).isNull();
    }

    @Test
    void readersOfASourceThatIsReadOnceShareAPipeline() {
        cluster.apply(
                stream("q", COLUMNS + ", server: QUEUE"),
                started("a", "q", "results"),
                started("b", "q", "results"),
                started("c", "orders", "results"),
                started("d", "orders", "results"));

        assertThat(cluster.outcome.plans().get(qualify("default")).pipelines())
                .extracting(pipeline -> pipeline.pumps().size())
                .containsExactly(2, 1, 1);
    }

    @Test
    void aNativeStreamIsInOneRuntimeAndNamesCrossNamespaces() {
        cluster.apply(
                stream("test/orderdatawithcreatetime", COLUMNS + ", sharedWith: [pumps]"),
                stream("test/orderdata", COLUMNS + ", sharedWith: [pumps]"),
                stream("test/q", COLUMNS + ", server: QUEUE"),
                started("test/feed", "q", "OrderDataWithCreateTime"),
                writer("test/w", "stream: orderdata, server: QUEUE"));
        assertThat(cluster.status("SinkWriter", "test/w")).startsWith("WAITING NoFeeder");

        String sql =
                "INSERT INTO \"Test\".\"OrderData\" (\"id\") SELECT STREAM \"id\" FROM \"Test\".\"OrderDataWithCreateTime\"";
        cluster.apply(pump("pumps/orders", sql, "state: Started"));
        assertThat(cluster.status("Pump", "pumps/orders"))
                .startsWith("INVALID TwoRuntimes")
                .contains("set runtime: test/default");

        cluster.apply(
                runtime("test/default", "sharedWith: [pumps]"),
                pump("pumps/orders", sql, "state: Started, runtime: test/default"));
        assertThat(cluster.running()).containsExactly("w", "orders", "feed");
        assertThat(cluster.outcome.plans()).containsOnlyKeys(qualify("test/default"));
        assertThat(cluster.verdict("Pump", "pumps/orders").member().into()).isEqualTo("test/orderdata");
    }

    @Test
    void aCycleIsSeenThroughATopicAcrossNamespacesAndStoppedPumps() {
        String other = COLUMNS
                + ", server: KAFKA10_SERVER, options: {SEED_BROKERS: 'more:1, BROKER:9092', FORMAT_TYPE: csv, TOPIC: ";
        cluster.apply(copy("z", "orders", "results", ""));
        cluster.apply(
                stream("b/src", other + "results}"), stream("b/dst", other + "orders}"), started("b/a", "src", "dst"));

        assertThat(cluster.status("Pump", "b/a"))
                .startsWith("INVALID Cycle")
                .contains(
                        "Pump b/a -> b/dst, the same data as shop/orders -> Pump shop/z -> shop/results, the same data as b/src -> Pump b/a");
        assertThat(cluster.status("Pump", "z")).startsWith("VALID");

        cluster.delete("Pump", "z");
        assertThat(cluster.running()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "pulsar://b:1 public/default/t INVALID",
                "pulsar://c:1,A:1/ persistent://public/default/t INVALID",
                "pulsar://c:1 t VALID",
                "pulsar://a:1 shop/default/t VALID"
            })
    void aCycleIsSeenThroughEachSpellingOfAUrlAndATopic(String url, String topic, String status) {
        String pulsar =
                COLUMNS + ", server: PULSAR_SERVER, options: {FORMAT_TYPE: csv, SERVICE_URL: '%s', TOPIC: '%s'}";
        cluster.apply(
                stream("src", pulsar.formatted("pulsar://a:1,b:1", "t")),
                stream("dst", pulsar.formatted(url, topic)),
                started("p", "src", "dst"));

        assertThat(cluster.status("Pump", "p")).startsWith(status.equals("VALID") ? status : "INVALID Cycle");
    }

    @Test
    void aWriterIntoTheDirectoryOfItsSourceIsACycle() {
        cluster.apply(
                runtime("default", "dataVolumes: [{name: files, claimName: files}]"),
                stream("src", COLUMNS + ", server: FILE_SERVER, options: {DIRECTORY: ./in/, PARSER: csv}"),
                stream("a", COLUMNS),
                started("p", "src", "a"),
                writer("w", "stream: a, server: FILE_SERVER, options: {DIRECTORY: /data/files/in, FORMATTER: csv}"));

        assertThat(cluster.status("SinkWriter", "w")).startsWith("INVALID Cycle");
    }

    @Test
    void notEveryFromNamesAStream() {
        cluster.apply(pump(
                "p",
                "INSERT INTO results SELECT STREAM id, city FROM (SELECT STREAM * FROM orders) AS o WHERE id IS DISTINCT FROM id + 1",
                ""));

        assertThat(cluster.verdict("Pump", "p").errors()).isEmpty();
        assertThat(cluster.verdict("Pump", "p").member().from()).containsExactly("orders");
    }

    @Test
    void theErrorStreamCanBePumpedButNotWritten() {
        cluster.apply(
                pump(
                        "errors",
                        "INSERT INTO results (city) SELECT STREAM ERROR_LEVEL FROM error_stream",
                        "state: Started"),
                started("back", "error_stream", "error_stream"));

        assertThat(cluster.running()).containsExactly("errors");
        assertThat(cluster.status("Pump", "back")).startsWith("INVALID").contains("can only be read");
    }

    @Property(seed = "2", tries = 40)
    void aPumpIsRefusedJustWhenItClosesACycle(@ForAll @Size(max = 9) List<@IntRange(max = 24) Integer> edges) {
        Cluster graph = new Cluster(PlanningMode.CLUSTER);
        graph.apply(
                IntStream.range(0, 5).mapToObj(i -> stream("s" + i, COLUMNS)).toArray(HasMetadata[]::new));
        List<Integer> admitted = new ArrayList<>();
        for (int i = 0; i < edges.size(); i++) {
            int edge = edges.get(i);
            String name = "p" + (9 - i);
            graph.apply(copy(name, "s" + edge / 5, "s" + edge % 5, ""));
            boolean closes = reaches(admitted, edge % 5, edge / 5);
            assertThat(graph.verdict("Pump", name).reason()).isEqualTo(closes ? Reason.CYCLE : Reason.VALID);
            if (!closes) {
                admitted.add(edge);
            }
            assertThat(graph.members()).hasSize(admitted.size());
        }
    }

    private static boolean reaches(List<Integer> edges, int from, int to) {
        return from == to || edges.stream().anyMatch(edge -> edge / 5 == from && reaches(edges, edge % 5, to));
    }

    @Test
    void oneEditAmongManyPumpsCompilesAndChangesOne() {
        cluster.apply(IntStream.range(0, 40)
                .mapToObj(i -> pump(
                        "p" + i, "INSERT INTO results SELECT STREAM * FROM orders WHERE id = " + i, "state: Started"))
                .toArray(HasMetadata[]::new));
        long compiled = cluster.planner.compilations();
        List<MemberPlan> before = cluster.members().toList();

        cluster.apply(started("p7", "orders", "results"));

        assertThat(cluster.planner.compilations()).isEqualTo(compiled + 1);
        assertThat(cluster.members().filter(member -> !before.contains(member)))
                .containsExactly(cluster.pumpPlan("p7"));
    }
}
