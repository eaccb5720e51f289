package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.configMap;
import static io.pumphouse.planner.Cluster.copy;
import static io.pumphouse.planner.Cluster.json;
import static io.pumphouse.planner.Cluster.kafka;
import static io.pumphouse.planner.Cluster.labelled;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.runtime;
import static io.pumphouse.planner.Cluster.secret;
import static io.pumphouse.planner.Cluster.server;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.topic;
import static io.pumphouse.planner.Cluster.withKafka;
import static io.pumphouse.planner.Cluster.writer;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.crds.Api;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.model.Json;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Writeback;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityTest {
    private final Cluster cluster = withKafka();

    @Test
    void onlyAServerReadsAnUnlabelledSecret() {
        cluster.apply(
                stream(
                        "s",
                        COLUMNS
                                + ", server: QUEUE, optionsFrom: [{option: NAME, secretKeyRef: {name: login, key: PASSWORD}}]"),
                copy("p", "orders", "results", "optionsFrom: [{secretRef: {name: login}}]"));
        assertThat(cluster.status("ForeignStream", "s"))
                .startsWith("INVALID Forbidden")
                .contains(Api.STREAM_OPTIONS_LABEL);
        assertThat(cluster.status("Pump", "p")).startsWith("INVALID Forbidden");

        cluster.apply(labelled(secret("login", "PASSWORD: hunter2"), Api.STREAM_OPTIONS_LABEL));
        assertThat(cluster.status("ForeignStream", "s")).startsWith("VALID");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "options: {TOPIC: t, FORMATTER: json, SEED_BROKERS: 'other:1'}",
                "options: {TOPIC: t, FORMATTER: json, Bootstrap.Servers: 'other:1'}",
                "options: {TOPIC: t, FORMATTER: json, PASSWORD: mine, TLS: false}",
                "options: {TOPIC: t, FORMATTER: json, LOGIN_CLASS: Mine}",
                "options: {TOPIC: t, FORMATTER: json, JNDI_WRITEBACK: true, SEED_BROKERS: 'other:1'}",
                "options: {TOPIC: t, FORMATTER: json}, optionsFrom: [{configMapRef: {name: elsewhere}}]"
            })
    void aDeveloperCannotRedirectTheSecretsOfAServer(String options) {
        cluster.apply(
                configMap("elsewhere", "a.properties: 'bootstrap.servers=other:1'"),
                stream("middle", COLUMNS),
                stream("s", COLUMNS + ", server: kafka, " + options),
                writer("w", "stream: middle, server: kafka, " + options),
                started("feed", "orders", "middle"),
                started("p", "orders", "s"));

        assertThat(cluster.status("ForeignStream", "s")).startsWith("INVALID Forbidden");
        assertThat(cluster.status("SinkWriter", "w")).startsWith("INVALID Forbidden");
        assertThat(json(cluster.outcome.plans())).doesNotContain("other:1");
        assertThat(cluster.outcome.writebacks()).isEmpty();
    }

    @Test
    void aServerThatGainsASecretDoesNotSendItToAnEndpointThatAStreamSet() {
        cluster.apply(
                secret("later", ""),
                server("open", "type: kafka, optionsFrom: [{secretRef: {name: later}}]"),
                stream("s", COLUMNS + ", server: open, options: {TOPIC: t, PARSER: json, SEED_BROKERS: 'other:1'}"),
                started("p", "s", "results"));
        assertThat(cluster.running()).containsExactly("p");

        cluster.apply(secret("later", "PASSWORD: brand-new"));
        assertThat(json(cluster.outcome.plans())).doesNotContain("brand-new");
    }

    @Test
    void aDevelopersLocalAddressIsUntrustedAndWarnedOf() {
        cluster.apply(
                stream(
                        "s",
                        COLUMNS
                                + ", server: KAFKA10_SERVER, options: {TOPIC: t, PARSER: json, SEED_BROKERS: 'a:1,127.0.0.1:2'}"),
                started("p", "s", "results"));

        assertThat(cluster.verdict("ForeignStream", "s").warnings().get(0).message())
                .contains("loopback");
        assertThat(cluster.sourceOptions("p").get("SEED_BROKERS").trusted()).isFalse();
    }

    @Test
    void sharingAStreamDoesNotShareTheSecretsOfItsServer() {
        cluster.apply(stream("b/out", COLUMNS + ", server: QUEUE"), started("b/p", "shop.orders", "\"out\""));
        assertThat(cluster.status("Pump", "b/p"))
                .startsWith("MISSING_REFERENCE NotShared")
                .contains("ForeignStream shop/orders");

        cluster.apply(stream(
                "orders", COLUMNS + ", server: kafka, options: {TOPIC: orders, PARSER: json}, sharedWith: ['*']"));
        assertThat(cluster.status("Pump", "b/p")).contains("secrets of ForeignServer shop/kafka");

        cluster.apply(kafka("sharedWith: [b]"));
        assertThat(cluster.running()).containsExactly("p");

        cluster.apply(server("kafka", "type: nonsense"));
        assertThat(cluster.status("ForeignServer", "kafka")).startsWith("EDIT_HELD");
        assertThat(cluster.pumpPlan("b/p").running()).isFalse();
        assertThat(json(cluster.outcome.plans())).doesNotContain("hunter2");
    }

    @Test
    void aWriterOfAnotherNamespaceCannotUseTheVolumesOfItsFeeder() {
        cluster.apply(
                stream("middle", COLUMNS + ", sharedWith: [b]"),
                started("feed", "orders", "middle"),
                writer("b/w", "stream: shop/middle, server: FILE_SERVER, options: {DIRECTORY: d, FORMATTER: csv}"));

        assertThat(cluster.status("SinkWriter", "b/w")).contains("volumes of PumpRuntime shop/default");
    }

    @Test
    void savedCredentialsOutliveTheManifestAndStayWithTheirEndpoint() {
        String spec = COLUMNS + ", server: KAFKA10_SERVER, options: {TOPIC: t, PARSER: json, ";
        cluster.apply(
                stream("s", spec + "bootstrap.servers: 'a:1', PASSWORD: given-once, JNDI_WRITEBACK: true}"),
                started("p", "s", "results"));
        saveWritebacks();
        assertThat(cluster.outcome.writebacks()).isEmpty();

        cluster.apply(stream("s", spec + "}"));
        assertThat(cluster.sourceOptions("p").get("PASSWORD")).isEqualTo(new OptionValue("given-once", true, false));
        assertThat(json(cluster.outcome.accepted()) + json(cluster.outcome.verdicts()))
                .doesNotContain("given-once");

        cluster.apply(stream("s", spec + "SEED_BROKERS: 'other:1', JNDI_WRITEBACK: true}"));
        assertThat(cluster.status("ForeignStream", "s")).startsWith("EDIT_HELD Forbidden");
        assertThat(cluster.outcome.writebacks()).isEmpty();
    }

    @Test
    void aSavedCredentialThatWasHiddenWhileTheEndpointMovedIsForgotten() {
        String spec = COLUMNS + ", server: KAFKA10_SERVER, options: {TOPIC: t, PARSER: json, JNDI_WRITEBACK: true, ";
        cluster.apply(stream("s", spec + "SEED_BROKERS: 'a:1', PASSWORD: given-once}"), started("p", "s", "results"));
        saveWritebacks();
        cluster.apply(
                configMap("any", "key: other"),
                stream(
                        "s",
                        spec
                                + "SEED_BROKERS: 'other:1'}, optionsFrom: [{option: PASSWORD, configMapKeyRef: {name: any, key: key}}]"));
        saveWritebacks();

        cluster.apply(stream("s", spec + "SEED_BROKERS: 'other:1'}"));
        assertThat(json(cluster.outcome.plans())).contains("other:1").doesNotContain("given-once");
    }

    @Test
    void aCredentialIsNotSavedWithoutAllThatProtectsIt() {
        cluster.apply(
                configMap("safe", "TLS: 'true'"),
                stream(
                        "s",
                        COLUMNS
                                + ", server: KAFKA10_SERVER, optionsFrom: [{configMapRef: {name: safe}}], options: {TOPIC: t,"
                                + " PARSER: json, SEED_BROKERS: 'a:1', PASSWORD: given-once, JNDI_WRITEBACK: true}"));

        assertThat(cluster.status("ForeignStream", "s")).startsWith("INVALID Forbidden: option TLS");
        assertThat(cluster.outcome.writebacks()).isEmpty();
    }

    @Test
    void aNameTooLongToReadBackIsNotAccepted() {
        Pump pump = (Pump) started("p", "orders", "results");
        ObjectNode spec = Json.read(Json.write(pump.getSpec()), ObjectNode.class);
        spec.putObject("options").put("x".repeat(60_000), 1);
        pump.setSpec(new ObjectMapper().convertValue(spec, PumpSpec.class));
        cluster.apply(pump);

        assertThat(cluster.status("Pump", "p")).startsWith("INVALID InvalidOption");
    }

    private void saveWritebacks() {
        cluster.outcome.writebacks().forEach((name, writeback) -> {
            Secret saved = (Secret) labelled(secret(name.toString(), ""), Writeback.LABEL);
            saved.setStringData(writeback.data());
            cluster.apply(saved);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"KEY_FILE", "CLOUD_LOGIN"})
    void thePodsOwnIdentityGoesOnlyToTheServersEndpoint(String option) {
        cluster.apply(
                server("keyed", "type: kafka, options: {SEED_BROKERS: 'a:1', " + option + ": x}"),
                stream("s", COLUMNS + ", server: keyed, options: {TOPIC: t, PARSER: json, SEED_BROKERS: 'other:1'}"));

        assertThat(cluster.status("ForeignStream", "s")).startsWith("INVALID Forbidden");
        assertThat(cluster.verdict("ForeignServer", "keyed").warnings()).hasSize(option.equals("KEY_FILE") ? 1 : 0);
    }

    @Test
    void anotherNamespacesServerIsNotTrustedInARuntimeThatIsNotShared() {
        cluster.apply(
                stream("middle", COLUMNS + ", sharedWith: [b]"),
                started("feed", "orders", "middle"),
                server("b/plain", "type: kafka, options: {SEED_BROKERS: 'a:1'}"),
                server("b/cloud", "type: kafka, options: {SEED_BROKERS: 'a:1', CLOUD_LOGIN: x}, sharedWith: [shop]"),
                writer("b/plain", "stream: shop/middle, server: plain, options: {TOPIC: t, FORMATTER: csv}"),
                writer(
                        "b/cloud",
                        "stream: shop/middle, server: cloud, options: {TOPIC: t, FORMATTER: csv}, state: Stopped"));
        assertThat(cluster.status("SinkWriter", "b/cloud"))
                .startsWith("MISSING_REFERENCE NotShared")
                .contains("identity");
        assertThat(writersBrokers()).extracting(OptionValue::trusted).containsExactly(false);

        cluster.apply(runtime("default", "sharedWith: [b]"));
        assertThat(writersBrokers()).extracting(OptionValue::trusted).containsExactly(true, true);
    }

    private List<OptionValue> writersBrokers() {
        return cluster.members()
                .filter(WriterPlan.class::isInstance)
                .map(writer -> ((WriterPlan) writer).sink().options().values().get("SEED_BROKERS"))
                .toList();
    }

    @Test
    void writebackSavesNothingInheritedOrFromASecret() {
        cluster.apply(
                labelled(secret("own", "CLIENT_ID: from-a-secret"), Api.STREAM_OPTIONS_LABEL),
                stream(
                        "s",
                        COLUMNS
                                + ", server: kafka, options: {TOPIC: inline, PARSER: json, JNDI_WRITEBACK: true}, optionsFrom: [{secretRef: {name: own}}]"));

        assertThat(json(cluster.outcome.writebacks()))
                .contains("inline")
                .doesNotContain("hunter2", "broker", "from-a-secret");
    }

    @Property(seed = "1", tries = 100)
    void nothingFromASecretIsInAVerdictOrAccepted(
            @ForAll @IntRange(max = 8) int option,
            @ForAll @IntRange(max = 3) int shape,
            @ForAll @IntRange(max = 2) int owner) {
        String name = List.of(
                        "PASSWORD",
                        "SEED_BROKERS",
                        "TLS",
                        "TOPIC",
                        "PARSER",
                        "STARTING_TIME",
                        "SEPARATOR",
                        "NONSENSE",
                        "least")
                .get(option);
        String data = List.of(
                        "%s: planted",
                        "%s: 'planted:1'", "a.properties: '%s=planted*'", "a.properties: \"%s=\\nplanted\"")
                .get(shape);
        List<String> from = new ArrayList<>(List.of("", "", ""));
        from.set(owner, "optionsFrom: [{secretRef: {name: s}}]");
        Cluster fresh = new Cluster(PlanningMode.CLUSTER);
        fresh.apply(
                labelled(secret("s", data.replace("%s", name)), Api.STREAM_OPTIONS_LABEL),
                server("kafka", "type: kafka, options: {SEED_BROKERS: 'a:1'}, " + from.get(0)),
                stream("orders", COLUMNS + ", server: kafka, options: {TOPIC: t, PARSER: csv}, " + from.get(1)),
                topic("results", "FORMATTER: json"),
                pump(
                        "p",
                        "INSERT INTO results SELECT STREAM * FROM orders WHERE id > $(least AS INTEGER)",
                        "state: Started, " + from.get(2)));

        assertThat(json(fresh.outcome.verdicts()) + json(fresh.outcome.accepted()))
                .doesNotContain("planted");
    }
}
