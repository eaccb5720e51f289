package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.configMap;
import static io.pumphouse.planner.Cluster.copy;
import static io.pumphouse.planner.Cluster.kafka;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.runtime;
import static io.pumphouse.planner.Cluster.secret;
import static io.pumphouse.planner.Cluster.server;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.topic;
import static io.pumphouse.planner.Cluster.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.planner.admission.Admission;
import io.pumphouse.planner.admission.Answer;
import io.pumphouse.planner.admission.Write;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionTest {
    private static final String BOTH_WAYS = "PARSER: json, FORMATTER: json";
    private static final String BAD_SQL = "INSERT INTO b\nSELECT STREAM id FROM a WHERE id >";

    private final Map<String, HasMetadata> stored = new HashMap<>();
    private final Admission admission = new Admission(SmallCatalog.CATALOG, Namespaces.ALL);

    AdmissionTest() {
        store(stream("a", COLUMNS), stream("b", COLUMNS), stream("c", COLUMNS));
        store(secret("login", "PASSWORD: hunter2-planted"), kafka(""));
    }

    private static String key(HasMetadata resource) {
        return resource.getKind() + " " + Resources.nameOf(resource);
    }

    private void store(HasMetadata... resources) {
        for (HasMetadata resource : resources) {
            stored.put(key(resource), resource);
        }
    }

    private Answer review(Admission by, HasMetadata resource, boolean dryRun) {
        return by.review(
                new Write((CustomResource<?, ?>) resource, (CustomResource<?, ?>) stored.get(key(resource)), dryRun),
                Resources.of(stored.values()));
    }

    private Answer apply(HasMetadata resource) {
        Answer answer = review(admission, resource, false);
        if (answer.allows()) {
            store(resource);
        }
        return answer;
    }

    private String refusal(HasMetadata resource) {
        Answer answer = apply(resource);
        assertThat(answer.allows()).as("%s", answer).isFalse();
        return String.join("\n", answer.refusals());
    }

    private String warnings(HasMetadata resource) {
        Answer answer = apply(resource);
        assertThat(answer.refusals()).isEmpty();
        return String.join("\n", answer.warnings());
    }

    @Test
    void refusesWhatIsWrongInTheResourceItself() {
        assertThat(refusal(pump("p", BAD_SQL, ""))).startsWith("spec.sql line 2, column 34: ");
        assertThat(refusal(pump("p", "INSERT INTO absent SELEKT 1", ""))).startsWith("spec.sql line 1, column 20: ");
        assertThat(refusal(copy("p", "a", "b", "until: soon"))).contains("until must be a time");
        assertThat(refusal(stream("s", "server: absent, columns: 'id INTEGRE'")))
                .startsWith("spec.columns line 1, column 4: ");
        assertThat(refusal(stream("s", COLUMNS + ", server: absent, rowtime: {column: city}")))
                .contains("declare it as TIMESTAMP");
        assertThat(refusal(stream("s", COLUMNS + ", server: FILE_SERVER, options: {DIRECTRY: in, PARSER: json}")))
                .contains("did you mean DIRECTORY");
        assertThat(refusal(server("k", "type: kafak"))).contains("did you mean kafka");
        assertThat(refusal(writer("w", "stream: absent, server: FILE_SERVER"))).contains("is required");
        assertThat(refusal(runtime("r", "checkpointInterval: often"))).contains("checkpointInterval");
    }

    @Test
    void warnsOfWhatAnotherResourceCouldMend() {
        assertThat(warnings(copy("p", "a", "b", ""))).isEmpty();
        assertThat(warnings(copy("q", "absent", "b", ""))).contains("shop/absent does not exist");
        assertThat(warnings(pump("q", "INSERT INTO b SELECT STREAM idd, city FROM a", "")))
                .contains("line 1, column 29", "did you mean id");
        assertThat(warnings(pump("q", "INSERT INTO b SELECT STREAM udf(id), city FROM a", "")))
                .containsIgnoringCase("udf");
        assertThat(warnings(topic("t", "TOPIK: x, PARSER: json"))).contains("did you mean TOPIC");
        assertThat(warnings(server("k", "type: kafka, optionsFrom: [{secretRef: {name: later}}]")))
                .contains("Secret shop/later does not exist");
        assertThat(warnings(stream("a", "columns: id INTEGER"))).contains("it would break Pump shop/p: ");
    }

    @Property(tries = 20, seed = "1")
    void aSoundSetIsAdmittedInAnyOrder(@ForAll Random random) {
        stored.clear();
        List<HasMetadata> set = new ArrayList<>(List.of(
                secret("login", "PASSWORD: hunter2-planted"),
                kafka(""),
                configMap("files", "DIRECTORY: out, FORMATTER: json"),
                configMap("limits", "least: '3'"),
                topic("orders", "PARSER: json"),
                stream("a", COLUMNS),
                stream("out", COLUMNS + ", server: FILE_SERVER, optionsFrom: [{configMapRef: {name: files}}]"),
                runtime("big", "checkpointInterval: 2s"),
                pump(
                        "p",
                        "INSERT INTO a SELECT STREAM * FROM orders WHERE id > $(least AS INTEGER)",
                        "runtime: big, optionsFrom: [{configMapRef: {name: limits}}]"),
                copy("q", "a", "\"out\"", "runtime: big"),
                writer("w", "stream: a, server: kafka, options: {TOPIC: results, FORMATTER: json}")));
        Collections.shuffle(set, random);
        for (HasMetadata resource : set) {
            if (resource instanceof CustomResource<?, ?>) {
                warnings(resource);
            }
            store(resource);
        }
        for (HasMetadata resource : set) {
            if (resource instanceof CustomResource<?, ?>) {
                stored.remove(key(resource));
                assertThat(warnings(resource)).isEmpty();
            }
        }
    }

    @Test
    void aBadResourceCanBeStoppedLabelledStartedAndMendedInSteps() {
        store(pump("p", BAD_SQL, "state: Started, until: soon"));
        assertThat(warnings(pump("p", BAD_SQL, "state: Started, until: soon"))).isEmpty();
        assertThat(warnings(pump("p", "worse", "state: Stopped"))).isEmpty();
        assertThat(warnings(pump("p", "\nworse", "state: Started"))).contains("line 2");
        assertThat(refusal(pump("p", BAD_SQL, "state: Started"))).contains("line 2");

        store(writer("w", "stream: a, server: FILE_SERVER"));
        assertThat(warnings(writer("w", "stream: a, server: FILE_SERVER, epoch: -1, state: Stopped")))
                .isEmpty();
    }

    @Test
    void refusesWhatClosesACycleAndSpellsIt() {
        store(started("first", "a", "b"));
        assertThat(refusal(copy("back", "b", "a", "")))
                .contains("Pump shop/back -> shop/a -> Pump shop/first -> shop/b -> Pump shop/back");
        assertThat(refusal(copy("self", "c", "c", ""))).endsWith("or write elsewhere");

        store(topic("orders", BOTH_WAYS), topic("results", BOTH_WAYS), started("second", "orders", "results"));
        assertThat(refusal(stream("results", COLUMNS + ", server: kafka, options: {TOPIC: orders, FORMATTER: json}")))
                .contains("shop/results, the same data as shop/orders");
        store(started("third", "orders", "a"));
        assertThat(refusal(writer("w", "stream: b, server: kafka, options: {TOPIC: orders, FORMATTER: json}")))
                .contains("SinkWriter shop/w -> the data of shop/orders -> Pump shop/third");
    }

    @Test
    void tellsBrokersApartByWhatTheirSecretsSayNow() {
        for (String side : List.of("east", "west")) {
            store(
                    secret(side, "SEED_BROKERS: '" + side + ":9092'"),
                    server(side, "type: kafka, optionsFrom: [{secretRef: {name: " + side + "}}]"),
                    stream(side, COLUMNS + ", server: " + side + ", options: {TOPIC: t, " + BOTH_WAYS + "}"));
        }
        store(started("there", "east", "a"));
        assertThat(review(admission, started("on", "a", "west"), true).allows()).isTrue();
        store(secret("east", "SEED_BROKERS: 'west:9092'"));
        assertThat(refusal(started("on", "a", "west")))
                .contains("the same data")
                .doesNotContain("9092");
    }

    @Test
    void aCycleThatStandsBlocksNoOtherEditNorAServerThatItWaitedFor() {
        store(started("first", "a", "b"), started("back", "b", "a"));
        assertThat(warnings(copy("back", "b", "a", "state: Started, epoch: 1"))).contains("round for ever");

        stored.remove(key(kafka("")));
        store(topic("orders", BOTH_WAYS), started("self", "orders", "orders"));
        assertThat(warnings(kafka(""))).contains("round for ever");
    }

    @ParameterizedTest
    @CsvSource({
        "annotation, argocd.argoproj.io/tracking-id, shop:pumphouse.io/Pump:shop/%s",
        "annotation, meta.helm.sh/release-name, shop",
        "annotation, pumphouse.io/admission, warn",
        "label, kustomize.toolkit.fluxcd.io/name, shop",
        "label, app.kubernetes.io/instance, shop"
    })
    void twoPumpsOfOneSetCanBeReversedThoughEitherEditAloneClosesACycle(String sort, String key, String value) {
        List<HasMetadata> pumps =
                List.of(started("p", "a", "b"), started("q", "b", "c"), started("p", "c", "b"), started("q", "b", "a"));
        store(pumps.get(0), pumps.get(1));
        assertThat(refusal(pumps.get(2))).contains("pumphouse.io/admission=warn");
        assertThat(refusal(pumps.get(3))).contains("round for ever");
        assertThat(review(admission, pumps.get(2), true).allows()).isTrue();

        for (HasMetadata pump : pumps) {
            Map<String, String> mark =
                    Map.of(key, value.replace("%s", pump.getMetadata().getName()));
            pump.getMetadata().setLabels(sort.equals("label") ? mark : Map.of());
            pump.getMetadata().setAnnotations(sort.equals("label") ? Map.of() : mark);
        }
        assertThat(warnings(pumps.get(2))).contains("round for ever");
        assertThat(warnings(pumps.get(3))).isEmpty();
    }

    @Test
    void saysNothingOfWhatAnotherNamespaceHasNotShared() {
        String absent = warnings(copy("p", "vault.private", "a", ""));
        stored.remove("Pump shop/p");
        store(stream("vault/private", COLUMNS), stream("vault/privates", COLUMNS));
        assertThat(warnings(copy("p", "vault.private", "a", "")))
                .isEqualTo(absent)
                .contains("sharedWith");

        store(stream("vault/broken", COLUMNS + ", server: hidden-server, sharedWith: [shop]"));
        assertThat(warnings(copy("p", "vault.broken", "a", "")))
                .contains("another namespace")
                .doesNotContain("hidden");

        store(
                stream("vault/door", COLUMNS + ", sharedWith: [shop]"),
                stream("c", COLUMNS + ", sharedWith: [vault]"),
                started("vault/hidden-one", "door", "private"),
                started("vault/hidden-two", "private", "shop.c"));
        assertThat(refusal(copy("q", "c", "vault.door", "")))
                .contains("Pump shop/q -> vault/door -> something in another namespace -> shop/c -> Pump shop/q");
        assertThat(warnings(stream("c", "columns: other DATE, sharedWith: [vault]")))
                .isEmpty();
    }

    @Test
    void quotesNoSecret() {
        assertThat(
                        warnings(
                                server(
                                        "k",
                                        "type: kafka, optionsFrom: [{option: SEED_BROKERS, secretKeyRef: {name: login, key: PASSWORD}}]")))
                .contains("SEED_BROKERS")
                .doesNotContain("hunter2");
    }

    @Property(tries = 15, seed = "2")
    void whatItRemembersChangesNoAnswerAndWhatItAdmitsHasNoCycle(@ForAll Random random) {
        stored.values().removeIf(resource -> resource.getKind().matches("Pump|SinkWriter|ForeignStream"));
        for (int step = 0; step < 40; step++) {
            String name = "s" + random.nextInt(4);
            String topic = "server: kafka, options: {TOPIC: t" + random.nextInt(3) + ", " + BOTH_WAYS + "}";
            HasMetadata resource = switch (random.nextInt(5)) {
                case 0 -> stream(name, COLUMNS);
                case 1 -> stream(name, COLUMNS + ", " + topic);
                case 2 -> writer("w" + random.nextInt(2), "stream: " + name + ", " + topic);
                default -> started("p" + random.nextInt(4), name, "s" + random.nextInt(4));
            };
            if (random.nextInt(8) == 0) {
                stored.remove(key(resource));
                continue;
            }
            Answer fresh = review(new Admission(SmallCatalog.CATALOG, Namespaces.ALL), resource, false);
            assertThat(apply(resource)).isEqualTo(fresh);
        }
        assertThat(new Planner(SmallCatalog.CATALOG, PlanningMode.CLUSTER)
                        .plan(Resources.of(stored.values()), Accepted.NONE, Instant.EPOCH)
                        .verdicts()
                        .values())
                .noneMatch(verdict -> verdict.reason() == Reason.CYCLE);
    }

    @Test
    void compilesOnlyWhatAWriteTouches() {
        for (int i = 0; i < 50; i++) {
            store(stream("s" + i, COLUMNS), started("p" + i, "s" + i, "a"));
        }
        warnings(started("first", "a", "b"));
        long before = admission.compilations();
        refusal(started("back", "b", "s7"));
        warnings(started("on", "b", "c"));
        assertThat(admission.compilations() - before).isLessThan(8);
    }
}
