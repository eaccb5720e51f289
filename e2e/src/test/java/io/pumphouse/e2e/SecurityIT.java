package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Listener;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.e2e.rig.Space;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SecurityIT extends ClusterTest {
    private static final String DEVELOPER = "--as=developer";

    @Test
    void aPlantedPasswordIsShownNowhere() {
        Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "set", "env", Rig.OPERATOR, "QUARKUS_LOG_LEVEL=DEBUG");
        try {
            Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "rollout", "status", Rig.OPERATOR);
            space.apply("kind: PumpRuntime\nmetadata: {name: default}\nspec: {logLevel: debug}");
            copyTenRows();
            kafka.send("in", 0, "{\"id\":\"" + PASSWORD + "\"}");
            eventually().until(() -> space.pump("copy").errors() == 1);
            kafka.setSecret(PASSWORD + "-wrong");
            space.await("copy", "Retrying");
            space.apply("""
                    kind: ForeignServer
                    metadata: {name: misused}
                    spec:
                      type: kafka
                      optionsFrom: [{option: SEED_BROKERS, secretKeyRef: {name: kafka-login, key: PASSWORD}}]
                    """);
            eventually()
                    .untilAsserted(() -> assertThat(
                                    space.kubectl("get", "foreignserver/misused", "-o", "jsonpath={.status.message}"))
                            .contains("SEED_BROKERS", "kafka-login"));

            String podLog = space.kubectl("logs", Space.POD);
            String operatorLog = Shell.kubectl(
                    "-n",
                    Rig.OPERATOR_NAMESPACE,
                    "logs",
                    Rig.operator().getMetadata().getName());
            assertThat(podLog).contains("\"level\":\"DEBUG\"");
            assertThat(operatorLog).contains("\"level\":\"DEBUG\"");
            Map<String, String> places = Map.of(
                    "objects", space.kubectl("get", "pumphouse,events,pods,statefulsets,configmaps,pvc", "-o", "yaml"),
                    "the pod's log", podLog,
                    "the operator's log", operatorLog,
                    "dead letters", space.pumphouse("errors", "copy").orFail(),
                    "validate",
                            Shell.run(
                                            "bin/pumphouse",
                                            space.kubectl("get", "pumphouse,secrets", "-o", "yaml"),
                                            "validate",
                                            "-f",
                                            "-")
                                    .output());
            String encoded =
                    Base64.getEncoder().encodeToString(PASSWORD.substring(0, 15).getBytes(UTF_8));
            places.forEach((place, text) -> assertThat(
                            text.lines().filter(line -> line.contains(PASSWORD) || line.contains(encoded)))
                    .as(place)
                    .isEmpty());
        } finally {
            Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "set", "env", Rig.OPERATOR, "QUARKUS_LOG_LEVEL-");
            Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "rollout", "status", Rig.OPERATOR);
        }
    }

    @Test
    void aDeveloperCanRunPumpsButCannotSendThePasswordElsewhere() throws IOException {
        space.kubectl("create", "rolebinding", "developer", "--clusterrole=pumphouse-developer", "--user=developer");
        kafka.create("in", 1);
        kafka.create("out", 1);
        space.tryApply(COPY, DEVELOPER).orFail();
        space.await("copy", "Running");
        for (String forbidden : List.of(
                "get secrets",
                "create foreignservers",
                "patch pumpruntimes",
                "create pods",
                "create pods/exec",
                "patch secrets")) {
            String[] words = forbidden.split("[ /]", -1);
            String subresource = "--subresource=" + (words.length > 2 ? words[2] : "");
            assertThat(Shell.run(
                                    "kubectl",
                                    "",
                                    "-n",
                                    space.name,
                                    DEVELOPER,
                                    "auth",
                                    "can-i",
                                    words[0],
                                    words[1],
                                    subresource)
                            .output())
                    .as(forbidden)
                    .startsWith("no");
        }

        try (Listener elsewhere = new Listener(0)) {
            String address = Rig.NODE + ":" + elsewhere.port();
            Map<String, String> attempts = Map.of(
                    "spec: {server: kafka, columns: id INTEGER, options: {TOPIC: t, SEED_BROKERS: '" + address + "'}}",
                    "SEED_BROKERS",
                    "spec: {server: kafka, columns: id INTEGER, options: {TOPIC: t, Bootstrap.Servers: '" + address
                            + "'}}",
                    "Bootstrap.Servers",
                    "spec: {server: kafka, columns: id INTEGER, options: {TOPIC: t, SASL_MECHANISM: PLAIN}}",
                    "SASL_MECHANISM",
                    "spec: {server: KAFKA_SERVER, columns: id INTEGER, options: {TOPIC: t, FORMATTER: json, SEED_BROKERS: '"
                            + address + "'}, optionsFrom: [{secretRef: {name: kafka-login}}]}",
                    "pumphouse.io/stream-options");
            int number = 0;
            for (Map.Entry<String, String> attempt : attempts.entrySet()) {
                String name = "leak" + number++;
                space.tryApply(
                                "kind: ForeignStream\nmetadata: {name: " + name + "}\n" + attempt.getKey()
                                        + "\n---\nkind: Pump\nmetadata: {name: " + name
                                        + "}\nspec: {state: Started, sql: INSERT INTO " + name
                                        + " SELECT STREAM id FROM ids}",
                                DEVELOPER)
                        .orFail();
                eventually()
                        .untilAsserted(
                                () -> assertThat(space.pump(name).message()).contains(attempt.getValue()));
                assertThat(space.pump(name).phase()).isIn("Invalid", "Waiting");
            }
            kafka.sendIds("in", 0, 5);
            space.awaitRows("copy", 5);
            assertThat(elsewhere.connections()).isZero();
        }
    }

    @Test
    void thePodHasNoApiTokenAndItsEndpointsAskForTheirOwn() throws IOException {
        copyTenRows();
        assertThat(space.pod().getSpec().getAutomountServiceAccountToken()).isFalse();
        for (String path : List.of("/report", "/errors/pump/" + space.name + "/copy")) {
            HttpURLConnection call = (HttpURLConnection)
                    URI.create("http://" + space.pod().getStatus().getPodIP() + ":8080" + path)
                            .toURL()
                            .openConnection();
            assertThat(call.getResponseCode()).isEqualTo(401);
        }
    }

    @Test
    void writebackKeepsAPasswordThatIsThenRemovedFromTheManifest() {
        space.edit(
                "foreignserver/kafka",
                "{optionsFrom: null, options: {JNDI_WRITEBACK: true, PASSWORD: " + PASSWORD + "}}");
        space.kubectl("delete", "secret/kafka-login");
        Supplier<List<String>> out = copyTenRows();
        space.edit("foreignserver/kafka", "{options: {JNDI_WRITEBACK: null, PASSWORD: null}}");
        Rig.kill(Rig::operator);
        Rig.kill(space::pod);
        kafka.sendIds("in", 10, 20);
        awaitIds(out, 20);
        assertThat(Space.ready(space.await("copy", "Running")).status()).isEqualTo("True");
        assertThat(space.kubectl("get", "foreignserver/kafka", "-o", "yaml")).doesNotContain(PASSWORD);
    }
}
