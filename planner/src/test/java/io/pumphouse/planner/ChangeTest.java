package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.configMap;
import static io.pumphouse.planner.Cluster.copy;
import static io.pumphouse.planner.Cluster.json;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.qualify;
import static io.pumphouse.planner.Cluster.secret;
import static io.pumphouse.planner.Cluster.server;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.topic;
import static io.pumphouse.planner.Cluster.withKafka;
import static io.pumphouse.planner.Cluster.writer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.Pump;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTest {
    private final Cluster cluster = withKafka();

    private static HasMetadata window(String from, String unit, String more) {
        return pump(
                "window",
                "INSERT INTO results SELECT STREAM MAX(id), city FROM " + from + " AS o GROUP BY FLOOR(o.ROWTIME TO "
                        + unit + "), city",
                "state: Started, " + more);
    }

    @Test
    void aBadEditLeavesThePlanButStopsAndSecretsStillApply() {
        cluster.apply(started("p", "orders", "results"));
        PumpPlan before = cluster.pumpPlan("p");

        cluster.apply(pump("p", "INSERT INTO results\nSELECT STREAM id, cty FROM orders", "state: Started"));
        assertThat(cluster.status("Pump", "p"))
                .startsWith("EDIT_HELD InvalidSql")
                .contains("spec.sql line 2, column 19");
        assertThat(cluster.pumpPlan("p")).isEqualTo(before);

        cluster.apply(secret("login", "PASSWORD: rotated, stray: key"));
        assertThat(cluster.sourceOptions("p").get("PASSWORD").value()).isEqualTo("rotated");

        cluster.apply(copy("p", "nowhere", "results", "state: Stopped"));
        assertThat(cluster.status("Pump", "p")).startsWith("EDIT_HELD MissingReference");
        assertThat(cluster.running()).isEmpty();
    }

    @Test
    void aMissingSecretPausesAReaderInPlaceAndHeals() {
        cluster.apply(
                stream("q", COLUMNS + ", server: QUEUE"),
                stream("a", COLUMNS),
                started("feed", "q", "a"),
                started("p", "a", "results"));
        Map<QualifiedName, RuntimePlan> before = cluster.outcome.plans();

        cluster.delete("Secret", "login");
        cluster.pass(Duration.ofDays(30));
        assertThat(cluster.status("Pump", "p"))
                .startsWith("MISSING_REFERENCE")
                .contains("Secret shop/login does not exist");
        assertThat(cluster.running()).containsExactly("feed");
        assertThat(cluster.pumpPlan("p").nativeInputs()).containsExactly(qualify("a"));
        assertThat(json(cluster.outcome.plans())).doesNotContain("hunter2");

        cluster.apply(secret("login", "PASSWORD: hunter2-planted"));
        assertThat(cluster.outcome.plans()).isEqualTo(before);
    }

    @Test
    void onlyTheEditThatBreaksARunningPumpIsHeld() {
        cluster.apply(pump("p", "INSERT INTO results SELECT STREAM id, city FROM orders", "state: Started"));

        cluster.apply(
                server("kafka", "type: kafka, options: {SEED_BROKERS: 'moved:1'}"),
                stream("orders", "columns: id INTEGER, server: kafka, options: {TOPIC: orders, PARSER: json}"));
        assertThat(cluster.status("ForeignStream", "orders"))
                .startsWith("EDIT_HELD BreaksDependents")
                .contains("Pump shop/p");
        assertThat(cluster.sourceOptions("p").get("SEED_BROKERS").value()).isEqualTo("moved:1");

        cluster.apply(pump("p", "INSERT INTO results SELECT STREAM id, city FROM orders", "state: Stopped"));
        assertThat(cluster.status("ForeignStream", "orders")).startsWith("VALID");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"phase":"Retrying","rowsIn":0} | mended
            {"phase":"Stopped","rowsIn":0} | mended
            {"phase":"Failed"} | mended
            {"phase":"Starting"} | orders
            {"phase":"Failed","rowsIn":1} | orders
            {"phase":"Retrying","rowsIn":0,"delivery":"ExactlyOnce"} | orders
            """)
    void onlyAPumpThatHasNeverReadMayTurnToAnotherTopic(String status, String topic) {
        Pump failing = (Pump) pump("p", "INSERT INTO results SELECT STREAM * FROM orders", "state: Started");
        failing.setStatus(Json.read(status.getBytes(UTF_8), MemberStatus.class));
        cluster.apply(failing);
        cluster.apply(stream("orders", Cluster.COLUMNS + ", server: kafka, options: {TOPIC: mended, PARSER: json}"));
        assertThat(cluster.sourceOptions("p").get("TOPIC").value()).isEqualTo(topic);
    }

    @Test
    void otherWindowsWaitForAHigherEpochEvenAcrossADelete() {
        cluster.apply(window("orders", "MINUTE", "epoch: 3"));
        cluster.apply(window("orders", "HOUR", "epoch: 2"));
        assertThat(cluster.status("Pump", "window"))
                .startsWith("EDIT_HELD StateWouldBeLost")
                .contains("set epoch: 4");

        cluster.apply(window("orders", "MINUTE", "epoch: 1"));
        assertThat(cluster.pumpPlan("window").epoch()).isEqualTo(3);

        cluster.apply(window("orders", "HOUR", "epoch: 4"));
        assertThat(cluster.status("Pump", "window")).startsWith("VALID");

        cluster.delete("Pump", "window");
        cluster.pass(Duration.ofDays(6));
        cluster.apply(window("orders", "DAY", ""));
        assertThat(cluster.status("Pump", "window")).startsWith("INVALID StateWouldBeLost");

        cluster.delete("Pump", "window");
        cluster.pass(Duration.ofDays(7));
        cluster.apply(window("orders", "DAY", ""));
        assertThat(cluster.running()).containsExactly("window");
    }

    @Test
    void anotherTopicFromAConfigMapWaitsForEveryReadersEpoch() {
        cluster.apply(
                configMap("where", "TOPIC: one"),
                stream(
                        "s",
                        COLUMNS
                                + ", server: kafka, options: {PARSER: json}, optionsFrom: [{configMapRef: {name: where}}]"),
                started("a", "s", "results"),
                started("b", "s", "results"));

        cluster.apply(configMap("where", "TOPIC: two"));
        cluster.apply(copy("a", "s", "results", "state: Started, epoch: 1"));
        assertThat(cluster.status("ForeignStream", "s"))
                .startsWith("EDIT_HELD StateWouldBeLost")
                .contains("Pump shop/b", "another TOPIC");
        assertThat(cluster.verdict("Pump", "b").warnings())
                .anyMatch(warning -> warning.message().matches(".*ForeignStream shop/s.*another TOPIC.*epoch.*"));
        assertThat(cluster.sourceOptions("a").get("TOPIC").value()).isEqualTo("one");

        cluster.apply(copy("b", "s", "results", "state: Started, epoch: 1"));
        assertThat(cluster.sourceOptions("a").get("TOPIC").value()).isEqualTo("two");
    }

    @Test
    void aPositionFollowsItsTopicToAnotherStream() {
        cluster.apply(
                started("p", "orders", "results"),
                topic("refunds", "PARSER: json"),
                stream("renamed", COLUMNS + ", server: kafka, options: {TOPIC: orders, PARSER: csv}"));

        cluster.apply(started("p", "renamed", "results"));
        assertThat(cluster.status("Pump", "p")).startsWith("VALID");

        cluster.apply(started("p", "refunds", "results"));
        assertThat(cluster.status("Pump", "p")).startsWith("EDIT_HELD StateWouldBeLost");
    }

    @Test
    void aPipelineMovesToAnotherRuntimeAsAWhole() {
        cluster.apply(stream("a", COLUMNS), started("p", "orders", "a"), writer("w", "stream: a, server: QUEUE"));
        cluster.apply(copy("p", "orders", "a", "state: Started, runtime: big"));
        assertThat(cluster.status("Pump", "p")).startsWith("EDIT_HELD StateWouldBeLost");

        cluster.apply(copy("p", "orders", "a", "state: Started, runtime: big, epoch: 1"));
        assertThat(cluster.status("Pump", "p")).startsWith("EDIT_HELD").contains("SinkWriter shop/w");

        cluster.apply(writer("w", "stream: a, server: QUEUE, epoch: 1"));
        assertThat(cluster.outcome.plans()).containsOnlyKeys(qualify("big"));
        assertThat(cluster.running()).containsExactly("w", "p");
    }

    @Test
    void aRewindIntoAWindowIsHeldUntilThatStartsAfreshToo() {
        cluster.apply(stream("a", COLUMNS), started("feed", "orders", "a"), window("a", "MINUTE", ""));

        cluster.apply(copy("feed", "orders", "a", "state: Started, epoch: 1, from: earliest, until: '2026-02-01'"));
        assertThat(cluster.status("Pump", "feed"))
                .startsWith("EDIT_HELD RewindFeedsWindow")
                .contains("Pump shop/window");

        cluster.apply(window("a", "MINUTE", "epoch: 1"));
        assertThat(cluster.pumpPlan("feed").from()).isEqualTo(StartPosition.EARLIEST);
        assertThat(cluster.pumpPlan("feed").untilMicros()).isEqualTo(1_769_904_000_000_000L);
    }

    @Test
    void untilIsRefusedOnAReaderOfANativeStream() {
        cluster.apply(
                stream("a", COLUMNS), started("feed", "orders", "a"), window("a", "MINUTE", "until: '2026-02-01'"));

        assertThat(cluster.status("Pump", "window")).contains("until cannot end the native stream a");
    }

    @Test
    void anEditOfAStreamThatClosesACycleIsHeld() {
        cluster.apply(started("p", "orders", "results"));
        cluster.apply(stream("results", COLUMNS + ", server: kafka, options: {TOPIC: orders, FORMATTER: json}"));

        assertThat(cluster.status("ForeignStream", "results")).startsWith("EDIT_HELD Cycle");
        assertThat(cluster.running()).containsExactly("p");
    }

    private static List<HasMetadata> pipelineWith(String column) {
        String columns = "columns: '" + column + " INTEGER'";
        return List.of(
                server("k", "type: kafka, options: {SEED_BROKERS: '" + column + ":1'}"),
                stream("src", columns + ", server: k, options: {TOPIC: t, PARSER: json}"),
                stream("a", columns),
                pump("feed", "INSERT INTO a (" + column + ") SELECT STREAM " + column + " FROM src", "state: Started"),
                pump("drain", "INSERT INTO results (id) SELECT STREAM " + column + " FROM a", "state: Started"),
                writer("w", "stream: a, server: QUEUE"));
    }

    @Property(seed = "3", tries = 40)
    void theOrderOfApplyingNeverMattersAndNothingStopsOnTheWay(@ForAll long order) {
        Cluster stepwise = withKafka();
        Cluster atOnce = withKafka();
        Random random = new Random(order);
        for (String column : List.of("first_name", "second_name")) {
            List<HasMetadata> manifests = new ArrayList<>(pipelineWith(column));
            atOnce.apply(manifests.toArray(HasMetadata[]::new));
            Collections.shuffle(manifests, random);
            for (HasMetadata manifest : manifests) {
                List<String> running = stepwise.running();
                stepwise.apply(manifest);
                assertThat(stepwise.running()).containsAll(running);
            }
            assertThat(stepwise.running()).hasSize(3);
            assertThat(stepwise.outcome.plans()).isEqualTo(atOnce.outcome.plans());
            assertThat(stepwise.outcome.verdicts()).isEqualTo(atOnce.outcome.verdicts());
        }
    }
}
