package io.pumphouse.planner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plans after every change, and stores what is accepted as the operator does. Names are in "shop" unless they say otherwise. */
final class Cluster {
    static final String COLUMNS = "columns: 'id INTEGER, city VARCHAR(20)'";

    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final Map<String, Class<? extends HasMetadata>> KINDS = Map.of(
            "ForeignServer",
            ForeignServer.class,
            "ForeignStream",
            ForeignStream.class,
            "Pump",
            Pump.class,
            "SinkWriter",
            SinkWriter.class,
            "PumpRuntime",
            PumpRuntime.class,
            "Secret",
            Secret.class,
            "ConfigMap",
            ConfigMap.class);

    final Planner planner;
    private final Map<String, HasMetadata> resources = new LinkedHashMap<>();
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");
    Outcome outcome = Outcome.NOTHING;

    Cluster(PlanningMode mode) {
        planner = new Planner(SmallCatalog.CATALOG, mode);
    }

    /** A Kafka server with a password, and the topics orders and results. */
    static Cluster withKafka() {
        Cluster cluster = new Cluster(PlanningMode.CLUSTER);
        cluster.apply(
                secret("login", "PASSWORD: hunter2-planted"),
                kafka(""),
                topic("orders", "PARSER: json"),
                topic("results", "FORMATTER: json"));
        return cluster;
    }

    static HasMetadata kafka(String more) {
        return server(
                "kafka",
                "type: Kafka10, options: {SEED_BROKERS: 'broker:9092'}, optionsFrom: [{secretRef: {name: login}}], "
                        + more);
    }

    static HasMetadata topic(String name, String options) {
        return stream(
                name,
                COLUMNS + ", server: kafka, options: {TOPIC: " + qualify(name).name() + ", " + options + "}");
    }

    static HasMetadata copy(String name, String from, String into, String more) {
        return pump(name, "INSERT INTO " + into + " SELECT STREAM * FROM " + from, more);
    }

    static HasMetadata started(String name, String from, String into) {
        return copy(name, from, into, "state: Started");
    }

    static HasMetadata pump(String name, String sql, String more) {
        return manifest("Pump", name, "spec: {sql: " + new String(Json.write(sql), UTF_8) + ", " + more + "}");
    }

    static HasMetadata server(String name, String spec) {
        return manifest("ForeignServer", name, "spec: {" + spec + "}");
    }

    static HasMetadata stream(String name, String spec) {
        return manifest("ForeignStream", name, "spec: {" + spec + "}");
    }

    static HasMetadata writer(String name, String spec) {
        return manifest("SinkWriter", name, "spec: {" + spec + "}");
    }

    static HasMetadata runtime(String name, String spec) {
        return manifest("PumpRuntime", name, "spec: {" + spec + "}");
    }

    static HasMetadata configMap(String name, String data) {
        return manifest("ConfigMap", name, "data: {" + data + "}");
    }

    static HasMetadata secret(String name, String data) {
        return manifest("Secret", name, "stringData: {" + data + "}");
    }

    static HasMetadata labelled(HasMetadata secret, String label) {
        secret.getMetadata().setLabels(Map.of(label, "true"));
        return secret;
    }

    private static HasMetadata manifest(String kind, String name, String body) {
        QualifiedName qualified = qualify(name);
        return YAML.unmarshal(
                "metadata: {namespace: " + qualified.namespace() + ", name: " + qualified.name() + "}\n" + body,
                KINDS.get(kind));
    }

    static QualifiedName qualify(String name) {
        return QualifiedName.parse(name.contains("/") ? name : "shop/" + name);
    }

    /** Applies, and lets new pipelines start. */
    void apply(HasMetadata... changed) {
        applyOnly(changed);
        if (outcome.planAgainAt() != null) {
            pass(Duration.between(now, outcome.planAgainAt()));
        }
    }

    void applyOnly(HasMetadata... changed) {
        for (HasMetadata resource : changed) {
            resources.put(resource.getKind() + " " + Resources.nameOf(resource), resource);
        }
        pass(Duration.ZERO);
    }

    void delete(String kind, String name) {
        requireNonNull(resources.remove(kind + " " + qualify(name)));
        pass(Duration.ZERO);
    }

    /** Also checks that planning again changes nothing, or a quiet cluster would get writes. */
    void pass(Duration time) {
        now = now.plus(time);
        Outcome first = plan(outcome.accepted());
        outcome = plan(first.accepted());
        assertThat(outcome.plans()).isEqualTo(first.plans());
        assertThat(outcome.verdicts()).isEqualTo(first.verdicts());
        assertThat(json(outcome.accepted())).isEqualTo(json(first.accepted()));
    }

    private Outcome plan(Accepted before) {
        Accepted stored = Accepted.merge(before.byNamespace().values().stream()
                .map(part -> Json.read(Json.write(part), Accepted.class))
                .toList());
        return planner.plan(resources(), stored, now);
    }

    Resources resources() {
        return Resources.of(resources.values());
    }

    Verdict verdict(String kind, String name) {
        return outcome.verdicts().get(new ResourceId(ResourceKind.of(kind), qualify(name)));
    }

    /** Such as "EDIT_HELD InvalidSql: the message". */
    String status(String kind, String name) {
        Verdict verdict = verdict(kind, name);
        return verdict.standing() + " " + verdict.reason() + ": " + verdict.message();
    }

    Stream<MemberPlan> members() {
        return outcome.plans().values().stream().flatMap(RuntimePlan::members);
    }

    List<String> running() {
        return members()
                .filter(MemberPlan::running)
                .map(member -> member.id().name().name())
                .toList();
    }

    PumpPlan pumpPlan(String name) {
        return (PumpPlan) members()
                .filter(member -> member.id().name().equals(qualify(name)))
                .findFirst()
                .orElseThrow(() -> new AssertionError(status("Pump", name)));
    }

    Map<String, OptionValue> sourceOptions(String pump) {
        return pumpPlan(pump).inputs().get(0).foreign().options().values();
    }

    static String json(Object value) {
        return new String(Json.write(value), UTF_8);
    }
}
