package io.pumphouse.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.ListenerStatus;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.RuntimeStatus;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.report.StateMark;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.operator.workload.Staffing;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.PlanningMode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ControllersTest {
    private static final String STREAMS = """
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: orders}
            spec: {server: FILE_SERVER, columns: id INTEGER, options: {DIRECTORY: in, PARSER: json}}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: copies}
            spec: {server: FILE_SERVER, columns: id INTEGER, options: {DIRECTORY: out, FORMATTER: json}}
            """;

    private final TestCluster cluster = new TestCluster();

    @BeforeEach
    void createStreams() {
        cluster.create(STREAMS);
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void keepsWhatRunsThroughBadEditsAndARestartThatWritesNothing() throws IOException {
        run("copy", "default");
        String plan = cluster.delivered("default").hash();

        cluster.patchPump("copy", "epoch", "not a number");
        eventually(() -> assertThat(status("copy").message()).contains("spec.epoch"));
        cluster.patchPump("copy", "sql", "INSERT INTO copies SELECT STREAM idd FROM orders");
        cluster.patchPump("copy", "epoch", 0);
        eventually(() -> assertThat(
                        cluster.client.v1().events().inAnyNamespace().list().getItems())
                .anyMatch(event ->
                        event.getMessage().contains("idd") && event.getType().equals("Warning")));
        eventually(() -> assertThat(status("copy").observedGeneration()).isEqualTo(4));
        awaitPolls(1);

        cluster.writes.clear();
        cluster.restartOperator("runtime:1");
        awaitPolls(2);
        assertThat(cluster.writes).isEmpty();
        assertThat(cluster.delivered("default").hash()).isEqualTo(plan);
        assertThat(status("copy").phase()).isEqualTo("Running");
        assertThat(reason("copy")).isEqualTo("InvalidSql");
    }

    @Test
    void aResourcesSeriesFollowsItsStatusAndGoesWithIt() {
        createPump("copy", "default");
        eventually(() -> assertThat(cluster.metrics())
                .contains("{condition=\"Reconciling\",kind=\"Pump\",phase=\"Starting\",reason=\"Starting\","
                        + "resource_name=\"copy\",resource_namespace=\"shop\"} 1.0"));

        cluster.patchPump("copy", "epoch", "not a number");
        eventually(() -> assertThat(cluster.metrics().lines().filter(line -> line.contains("kind=\"Pump\"")))
                .singleElement()
                .asString()
                .contains("condition=\"Stalled\"", "reason=\"InvalidSpec\""));

        cluster.client
                .resources(Pump.class)
                .inNamespace(TestCluster.NAMESPACE)
                .withName("copy")
                .delete();
        eventually(() -> assertThat(cluster.metrics()).contains("\"orders\"").doesNotContain("\"copy\""));
    }

    @Test
    void asksOnlyListedNamespacesAndSaysSoOfAReferenceToAnother() {
        cluster.restartOperator(
                "runtime:1", new Planner(Catalog.bundled(), PlanningMode.LOCAL, Namespaces.parse("shop, depot,")));
        run("copy", "default");
        cluster.patchPump("copy", "sql", "INSERT INTO copies SELECT STREAM id FROM elsewhere.orders");
        eventually(() ->
                assertThat(status("copy").message()).contains("the operator does not watch the namespace elsewhere"));

        assertThat(cluster.reads.stream()
                        .dropWhile(path -> !path.contains("/namespaces/depot/"))
                        .filter(path -> path.contains("?") && !path.contains("watch=true")))
                .anyMatch(path -> path.contains("/depot/pumps"))
                .filteredOn(path -> !path.matches(".*/namespaces/(shop/|depot/|pumphouse-system/secrets).*"))
                .isEmpty();
    }

    @Test
    void scalesToZeroOnceStoppedAndKeepsTheCountsAndTheLastMark() {
        run("copy", "default");
        cluster.mark = new StateMark("first", 9, Map.of());
        cluster.patchPump("copy", "state", "Stopped");

        eventually(() -> assertThat(cluster.statefulSet("default").getSpec().getReplicas())
                .isZero());
        cluster.client
                .pods()
                .inNamespace(TestCluster.NAMESPACE)
                .withName("pumphouse-default-0")
                .delete();
        eventually(() -> assertThat(
                        cluster.get(PumpRuntime.class, "default").getStatus().phase())
                .isEqualTo("Stopped"));
        assertThat(status("copy").phase()).isEqualTo("Stopped");
        assertThat(status("copy").rows()).isEqualTo(7);
        Secret identity = cluster.get(Secret.class, "pumphouse-default-identity");
        assertThat(SecretData.bytes(identity, PlanFiles.STATE_MARK)).contains(Json.write(cluster.mark));
        assertThat(identity.getMetadata().getOwnerReferences()).isEmpty();
    }

    @Test
    void leavesAUsersObjectAloneAndRepairsItsOwn() {
        cluster.create("""
                apiVersion: v1
                kind: Secret
                metadata: {name: pumphouse-default-plan-0}
                data: {mine: bWluZQ==}
                """);
        createPump("copy", "default");
        eventually(() -> assertThat(reason("copy")).isEqualTo("NameTaken"));
        Secret theirs = cluster.get(Secret.class, "pumphouse-default-plan-0");
        assertThat(theirs.getData()).containsOnlyKeys("mine");

        cluster.client.resource(theirs).delete();
        eventually(() -> cluster.client.resource(cluster.statefulSet("default")).delete());
        eventually(() -> cluster.statefulSet("default"));
    }

    @Test
    void aListenerGetsAServiceAndATokenThatLastUntilItStopsListening() throws IOException {
        cluster.create("""
                apiVersion: pumphouse.io/v1alpha1
                kind: ForeignStream
                metadata: {name: posts}
                spec: {server: HTTP_SERVER, columns: id INTEGER, options: {SERVER_PORT: 9000, PARSER: json}}
                ---
                apiVersion: pumphouse.io/v1alpha1
                kind: Pump
                metadata: {name: take}
                spec: {state: Started, sql: INSERT INTO copies SELECT STREAM id FROM posts}
                """);
        eventually(() -> cluster.replacePod("default"));
        eventually(() -> assertThat(status("take").phase()).isEqualTo("Running"));
        Supplier<ListenerStatus> listener =
                () -> cluster.get(ForeignStream.class, "posts").getStatus().listener();
        Supplier<Secret> secret = () -> cluster.get(Secret.class, "pumphouse-token-stream-posts");
        Supplier<String> token =
                () -> SecretData.texts(secret.get()).findFirst().orElseThrow();
        eventually(() -> assertThat(listener.get())
                .isEqualTo(new ListenerStatus(
                        "http://pumphouse-stream-posts.shop.svc:9000", "pumphouse-token-stream-posts")));
        assertThat(cluster.get(Service.class, "pumphouse-stream-posts")
                        .getSpec()
                        .getPorts())
                .hasSize(1);
        assertThat(cluster.get(NetworkPolicy.class, "pumphouse-default")
                        .getSpec()
                        .getIngress())
                .hasSize(4);
        assertThat(secret.get().getMetadata().getOwnerReferences().get(0).getName())
                .isEqualTo("posts");
        String first = token.get();
        assertThat(cluster.delivered("default").plan().secrets()).containsExactly(first);

        awaitPolls(1);
        cluster.writes.clear();
        cluster.restartOperator("runtime:1");
        awaitPolls(2);
        assertThat(cluster.writes).isEmpty();

        cluster.client.resource(secret.get()).delete();
        eventually(() -> assertThat(cluster.delivered("default").plan().secrets())
                .containsExactly(token.get())
                .doesNotContain(first));

        cluster.client.resource(cluster.get(Pump.class, "take")).delete();
        eventually(() -> assertThat(
                        cluster.client.services().inAnyNamespace().list().getItems())
                .isEmpty());
        eventually(() -> assertThat(listener.get()).isNull());
        assertThat(cluster.get(NetworkPolicy.class, "pumphouse-default")
                        .getSpec()
                        .getIngress())
                .hasSize(3);
    }

    @Test
    void upgradesOneRuntimeAtATime() {
        run("a", "a");
        run("b", "b");
        cluster.restartOperator("runtime:2");

        eventually(() -> assertThat(Stream.of("a", "b")
                        .map(name ->
                                cluster.get(PumpRuntime.class, name).getStatus().message()))
                .anyMatch(message -> message != null && message.contains("upgrade waits")));
        eventually(() -> assertThat(upgraded()).hasSize(1));
        cluster.replacePod(upgraded().get(0));
        eventually(() -> assertThat(upgraded()).hasSize(2));
    }

    @Test
    void workersStartBeforeThePodThatManagesThemAndGoAfterIt() {
        run("copy", "default");
        Supplier<StatefulSet> workers = () -> cluster.get(StatefulSet.class, "pumphouse-default-workers");
        IntSupplier staffed = () -> Staffing.workersOf(cluster.statefulSet("default"));
        Supplier<RuntimeStatus> runtime =
                () -> cluster.get(PumpRuntime.class, "default").getStatus();

        cluster.patch(PumpRuntime.class, "default", "workers", 2);
        eventually(() -> cluster.replacePod(workers.get(), 0));
        eventually(() -> assertThat(runtime.get().message()).contains("workers are starting"));
        assertThat(staffed.getAsInt()).isOne();
        assertThat(status("copy").phase()).isEqualTo("Running");
        cluster.replacePod(workers.get(), 1);
        eventually(() -> assertThat(staffed.getAsInt()).isEqualTo(2));
        cluster.replacePod("default");
        eventually(() -> assertThat(runtime.get().workers()).isEqualTo(2));

        cluster.patch(PumpRuntime.class, "default", "workers", 1);
        eventually(() -> assertThat(staffed.getAsInt()).isOne());
        assertThat(workers.get().getSpec().getReplicas()).isEqualTo(2);
        cluster.replacePod("default");
        eventually(() -> assertThat(workers.get().getSpec().getReplicas()).isZero());
    }

    private List<String> upgraded() {
        return Stream.of("a", "b")
                .filter(name -> cluster.statefulSet(name)
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage()
                        .equals("runtime:2"))
                .toList();
    }

    private void run(String pump, String runtime) {
        createPump(pump, runtime);
        eventually(() -> assertThat(status(pump).phase()).isEqualTo("Starting"));
        eventually(() -> cluster.replacePod(runtime));
        eventually(() -> assertThat(status(pump).phase()).isEqualTo("Running"));
    }

    private void createPump(String name, String runtime) {
        cluster.create("""
                apiVersion: pumphouse.io/v1alpha1
                kind: Pump
                metadata: {name: %s}
                spec: {state: Started, runtime: %s, sql: INSERT INTO copies SELECT STREAM id FROM orders}
                """.formatted(name, runtime));
    }

    private void awaitPolls(int more) {
        int wanted = cluster.polls.get() + more;
        eventually(() -> assertThat(cluster.polls).hasValueGreaterThanOrEqualTo(wanted));
    }

    private MemberStatus status(String pump) {
        return cluster.get(Pump.class, pump).getStatus();
    }

    private String reason(String pump) {
        return status(pump).conditions().get(0).reason();
    }

    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .untilAsserted(assertion);
    }
}
