package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Space;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LifecycleIT extends ClusterTest {
    @Test
    void manifestsInReverseOrderMakeAStoppedPumpThatStartsWhenTold() {
        kafka.create("in", 1);
        kafka.create("out", 1);
        kafka.sendIds("in", 0, 3);
        String server = space.kubectl("get", "foreignserver/kafka", "-o", "jsonpath={.metadata.annotations.*}");
        space.kubectl("delete", "foreignserver/kafka", "secret/kafka-login");
        String[] manifests = COPY.replace("state: Started, ", "").split("---\n", -1);
        space.apply(manifests[2]);
        eventually()
                .untilAsserted(() -> assertThat(space.pump("copy").message()).contains("copies"));
        space.apply(manifests[1]);
        space.apply(manifests[0]);
        space.tryApply(server).orFail();
        eventually()
                .untilAsserted(() -> assertThat(space.pump("copy").message()).contains("Secret", "kafka-login"));
        kafka.setSecret(PASSWORD);
        space.kubectl(
                "wait",
                "--for=condition=Ready",
                "pump/copy",
                "foreignstream/ids",
                "foreignserver/kafka",
                "--timeout=2m");
        space.await("copy", "Stopped");
        assertThat(space.pod()).isNull();

        space.edit("pump/copy", "{state: Started}");
        awaitIds(kafka.committed("out"), 3);
        space.await("copy", "Running");
        space.stop("copy");
        assertThat(space.await("copy", "Stopped").rows()).isEqualTo(3);
    }

    @Test
    void aPumpMovesRowsBetweenTheStreamsOfAnotherNamespace() {
        kafka.create("in", 1);
        kafka.create("out", 1);
        String columns = "\"key_order\" VARCHAR(20), \"%s\" VARCHAR(20), \"quantity\" INTEGER, \"eur\" DOUBLE";
        space.apply("""
                kind: ForeignStream
                metadata: {name: orderdatawithcreatetime}
                spec: {server: kafka, columns: '%s', options: {TOPIC: $NS-in}}
                ---
                kind: ForeignStream
                metadata: {name: orderdata}
                spec: {server: kafka, columns: '%s', options: {TOPIC: $NS-out}}
                """.formatted(columns.formatted("key_billing_country"), columns.formatted("country")));
        try (Space pumps = new Space("pumps")) {
            pumps.apply("""
                    kind: Pump
                    metadata: {name: 200-conditionedorderspump}
                    spec:
                      state: Started
                      sql: |
                        INSERT INTO "%1$s"."OrderData" ("key_order", "country", "eur")
                        -- the lists match by position
                        SELECT STREAM "key_order", "key_billing_country", "eur" FROM "%1$s"."OrderDataWithCreateTime";
                    ---
                    kind: Pump
                    metadata: {name: simple-pump}
                    spec: {state: Started, sql: INSERT INTO %1$s.orderdata SELECT STREAM * from %1$s.orderdatawithcreatetime}
                    """.formatted(space.name.toUpperCase(Locale.ROOT)));
            eventually()
                    .untilAsserted(() ->
                            assertThat(pumps.pump("simple-pump").message()).contains("sharedWith"));
            for (String shared : List.of(
                    "foreignstream/orderdata", "foreignstream/orderdatawithcreatetime", "foreignserver/kafka")) {
                space.edit(shared, "{sharedWith: [" + pumps.name + "]}");
            }
            kafka.send("in", 0, "{\"key_order\":\"o1\",\"key_billing_country\":\"NO\",\"quantity\":2,\"eur\":9.5}");
            Supplier<List<String>> out = kafka.committed("out");
            eventually()
                    .untilAsserted(() -> assertThat(out.get())
                            .containsExactlyInAnyOrder(
                                    "{\"key_order\":\"o1\",\"country\":\"NO\",\"quantity\":null,\"eur\":9.5}",
                                    "{\"key_order\":\"o1\",\"country\":\"NO\",\"quantity\":2,\"eur\":9.5}"));

            space.edit("foreignstream/orderdata", "{sharedWith: null}");
            pumps.await("simple-pump", "Waiting", "sharedWith");
        }
    }

    @Test
    void mistakesAreNamedStopNothingAndHeal() {
        Supplier<List<String>> out = copyTenRows();
        String life = space.podLife();
        kafka.create("more", 1);
        space.apply("""
                kind: ForeignStream
                metadata: {name: more}
                spec: {server: kafka, columns: id INTEGER, options: {TOPIK: $NS-more}}
                ---
                kind: Pump
                metadata: {name: second, annotations: {pumphouse.io/admission: warn}}
                spec: {state: Started, sql: INSERT INTO ids SELECT STREAM id FROM copies}
                """);
        space.await("second", "Invalid", "cycle", "ids", "copy", "copies");
        eventually()
                .untilAsserted(
                        () -> assertThat(space.kubectl("get", "foreignstream/more", "-o", "jsonpath={.status.message}"))
                                .contains("TOPIK", "did you mean TOPIC"));
        space.edit("foreignstream/more", "{options: {TOPIK: null, TOPIC: " + space.name + "-more}}");
        space.edit("pump/second", "{sql: INSERT INTO more SELECT STREAM id > 1 FROM copies}");
        space.await("second", "Invalid", "BOOLEAN", "INTEGER");
        space.edit("pump/second", "{sql: INSERT INTO more SELECT STREAM id FROM copies}");
        awaitIds(kafka.committed("more"), 10);

        space.edit("pump/copy", "{sql: INSERT INTO copies SELECT STREAM idd FROM ids}");
        assertThat(Space.ready(space.await("copy", "Running", "no column idd", "did you mean id"))
                        .status())
                .isEqualTo("False");
        Rig.kill(Rig::operator);
        kafka.sendIds("in", 10, 20);
        awaitIds(out, 20);
        space.edit("pump/copy", "{sql: INSERT INTO copies SELECT STREAM id FROM ids}");

        space.kubectl("delete", "secret/kafka-login");
        space.await("copy", "Waiting", "kafka-login");
        kafka.sendIds("in", 20, 30);
        kafka.setSecret(PASSWORD);
        awaitIds(out, 30);
        assertThat(Space.ready(space.await("copy", "Running")).status()).isEqualTo("True");
        assertThat(space.podLife()).isEqualTo(life);
    }

    @Test
    void aMisspelledTopicIsMendedWithNoNewEpoch() {
        kafka.create("in", 1);
        kafka.create("out", 1);
        kafka.sendIds("in", 0, 3);
        space.apply(COPY.replace("$NS-in", "$NS-typo"));
        space.await("copy", "Retrying", "typo");
        space.apply(COPY);
        awaitIds(kafka.committed("out"), 3);
    }

    @Test
    void oneChangeToAServerReachesAllItsStreamsWithNoRestart() {
        Supplier<List<String>> out = copyTenRows();
        String life = space.podLife();
        space.edit("foreignserver/kafka", "{options: {PARSER: csv, FORMATTER: csv}}");
        for (String stream : List.of("foreignstream/ids", "foreignstream/copies")) {
            eventually()
                    .untilAsserted(() -> assertThat(space.kubectl("get", stream, "-o", "jsonpath={.status.options}"))
                            .containsIgnoringCase("csv"));
        }
        space.await("copy", "Running");
        kafka.send("in", 0, "10");
        eventually().untilAsserted(() -> assertThat(out.get()).hasSize(11).endsWith("10"));
        assertThat(space.podLife()).isEqualTo(life);
    }

    @Test
    void aMalformedRowIsCountedKeptAndReplayed() {
        Supplier<List<String>> out = copyTenRows();
        kafka.send("in", 0, "{\"id\":");
        kafka.send("in", 0, "{\"id\":3000000000}");
        kafka.sendIds("in", 10, 11);
        awaitIds(out, 11);
        eventually().untilAsserted(() -> assertThat(space.pump("copy").errors()).isEqualTo(2));
        Rig.kill(space::pod);
        eventually()
                .untilAsserted(
                        () -> assertThat(space.pumphouse("errors", "copy").orFail())
                                .contains("{\"id\":", "offset 10", "offset 11"));

        space.apply(COPY.replace("INTEGER", "BIGINT"));
        eventually().untilAsserted(() -> {
            space.pumphouse("errors", "copy", "replay");
            assertThat(out.get()).hasSize(12).endsWith("{\"id\":3000000000}");
        });
        space.pumphouse("errors", "copy", "purge").orFail();
        eventually().untilAsserted(() -> assertThat(space.pump("copy").errors()).isZero());
    }
}
