package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.configMap;
import static io.pumphouse.planner.Cluster.copy;
import static io.pumphouse.planner.Cluster.json;
import static io.pumphouse.planner.Cluster.kafka;
import static io.pumphouse.planner.Cluster.labelled;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.qualify;
import static io.pumphouse.planner.Cluster.secret;
import static io.pumphouse.planner.Cluster.server;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.topic;
import static io.pumphouse.planner.Cluster.withKafka;
import static io.pumphouse.planner.Cluster.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.crds.Api;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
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
        QualifiedName name = new ResourceId(ResourceKind.STREAM, qualify("s")).writebackSecret();
        Secret saved = (Secret) labelled(secret(name.toString(), ""), Writeback.LABEL);
        saved.setStringData(cluster.outcome.writebacks().get(name).data());

        cluster.apply(saved);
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
