package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.KUBERNETES;
import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Space;
import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The operator with 1,000 pumps. They are stopped, since one small node cannot start a pod for each namespace. */
class ManyPumpsBench {
    private static final int NAMESPACES = 50;
    private static final int PUMPS_EACH = 20;
    private static final int FEW = 10;
    private static final int EDITS = 30;
    private static final int IDLE_SECONDS = 10;
    private static final String WORK = "1,000 stopped pumps, 2,000 streams and 50 servers in 50 namespaces: ";

    private static final String SERVER = """
            apiVersion: v1
            kind: Secret
            metadata: {name: login}
            stringData: {PASSWORD: unused}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignServer
            metadata: {name: kafka}
            spec:
              type: kafka
              options: {SEED_BROKERS: "127.0.0.1:9", SASL_MECHANISM: SCRAM-SHA-256, USER_NAME: $NS, PARSER: json, FORMATTER: json}
              optionsFrom: [{secretRef: {name: login}}]
            """;
    private static final String SQL =
            "INSERT INTO totals_$N SELECT STREAM FLOOR(o.ROWTIME TO MINUTE), country, SUM(amount)"
                    + " FROM orders_$N AS o WHERE amount > $LEAST GROUP BY FLOOR(o.ROWTIME TO MINUTE), country";
    private static final String PUMP = """
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: orders-$N}
            spec:
              server: kafka
              columns: ts TIMESTAMP NOT NULL, id BIGINT, country VARCHAR(2), amount DECIMAL(10,2), note_$N VARCHAR
              rowtime: {column: ts}
              options: {TOPIC: $NS-orders-$N}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: totals-$N}
            spec:
              server: kafka
              columns: minute_start TIMESTAMP, country VARCHAR(2), amount DECIMAL(20,2)
              options: {TOPIC: $NS-totals-$N}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: pump-$N}
            spec: {sql: "$SQL"}
            """.replace("$SQL", SQL.replace("$LEAST", "0"));

    /** From the request to the status that answers it, and the operator's CPU time for that. */
    private record Cost(double[] millis, double cpuMillis) {
        @Override
        public String toString() {
            return Figure.spread("%.0f", " ms", millis) + " and " + Math.round(cpuMillis) + " ms of CPU";
        }
    }

    private final List<Space> spaces =
            Stream.generate(() -> new Space("many")).limit(NAMESPACES).toList();
    private final SharedIndexInformer<Pump> pumps =
            KUBERNETES.resources(Pump.class).inAnyNamespace().inform();
    private int edits;

    @AfterEach
    void deleteAll() {
        pumps.close();
        inParallel(spaces, Space::close);
    }

    @Test
    void measure() {
        List<HasMetadata> resources = new ArrayList<>();
        spaces.forEach(space -> resources.addAll(resources(space, PUMPS_EACH)));
        long start = System.nanoTime();
        inParallel(resources, resource -> KUBERNETES.resource(resource).create());
        double applied = secondsSince(start);
        awaitStatus(NAMESPACES * PUMPS_EACH);
        double answered = secondsSince(start);
        record(
                "status",
                "all have a status",
                "30 s",
                "%.1f s from the first request, %.1f s from the last".formatted(answered, answered - applied),
                answered <= 30);

        Pod first = Rig.operator();
        double busy = Rig.cpuSeconds(first);
        Rig.pause(IDLE_SECONDS * 1000);
        double idlePercent = (Rig.cpuSeconds(first) - busy) * 100 / IDLE_SECONDS;
        long peak = Rig.residentMegabytes(first, "VmHWM");

        double restarted = restartOperator();
        Cost amongMany = costOfAnEdit(spaces, PUMPS_EACH);
        peak = Math.max(peak, Rig.residentMegabytes(Rig.operator(), "VmHWM"));
        record(
                "memory",
                "the operator's peak resident memory",
                "400 MB",
                "%d MB; %.1f%% of a core when idle; it answers %.0f s after its pod is deleted"
                        .formatted(peak, idlePercent, restarted),
                peak < 400);

        shrink();
        restartOperator();
        Cost amongFew = costOfAnEdit(spaces.subList(0, 1), FEW);
        record(
                "edit",
                "one edit",
                "as with 10 pumps, within a quarter",
                amongMany + "; with 10 pumps " + amongFew,
                amongMany.cpuMillis() <= 1.25 * amongFew.cpuMillis()
                        && Figure.median(amongMany.millis()) <= 1.25 * Figure.median(amongFew.millis()));
    }

    /** Gives the seconds until it answers again. Both costs of an edit are taken after it, so with code equally warm. */
    private double restartOperator() {
        Pod old = Rig.operator();
        long start = System.nanoTime();
        KUBERNETES.resource(old).delete();
        eventually().until(() -> KUBERNETES.resource(old).get() == null);
        edit(spaces.get(0), 0);
        return secondsSince(start);
    }

    private static List<HasMetadata> resources(Space space, int pumps) {
        StringBuilder text = new StringBuilder(SERVER);
        IntStream.range(0, pumps)
                .forEach(n -> text.append(PUMP.replace("$NS", space.name).replace("$N", "" + n)));
        List<HasMetadata> resources = KUBERNETES
                .getKubernetesSerialization()
                .unmarshal(text.toString().replace("$NS", space.name));
        resources.forEach(resource -> resource.getMetadata().setNamespace(space.name));
        return resources;
    }

    /** Deleting the namespaces would keep the API server busy for much longer. */
    private void shrink() {
        inParallel(
                spaces,
                space -> Stream.of(Pump.class, ForeignStream.class, ForeignServer.class, PumpRuntime.class)
                        .forEach(kind -> KUBERNETES
                                .resources(kind)
                                .inNamespace(space.name)
                                .delete()));
        resources(spaces.get(0), FEW).stream()
                .filter(resource -> !resource.getKind().equals("Secret"))
                .forEach(resource -> KUBERNETES.resource(resource).create());
        awaitStatus(FEW);
    }

    private void awaitStatus(int count) {
        eventually()
                .until(() -> pumps.getStore().list().stream()
                                .filter(pump ->
                                        pump.getMetadata().getNamespace().startsWith("many"))
                                .filter(ManyPumpsBench::isAccepted)
                                .count()
                        == count);
    }

    private static boolean isAccepted(Pump pump) {
        return pump.getStatus() != null
                && pump.getStatus().observedGeneration() == pump.getMetadata().getGeneration()
                && Space.ready(pump.getStatus()).status().equals("True");
    }

    /** Each edit is of another pump, and as many go before them to warm the operator up. */
    private Cost costOfAnEdit(List<Space> among, int pumpsEach) {
        IntStream.range(0, EDITS).forEach(i -> edit(among.get(i % among.size()), i % pumpsEach));
        Pod operator = Rig.operator();
        double before = Rig.cpuSeconds(operator);
        double[] millis = IntStream.range(EDITS, 2 * EDITS)
                .mapToDouble(i -> edit(among.get(i % among.size()), i % pumpsEach))
                .toArray();
        return new Cost(millis, (Rig.cpuSeconds(operator) - before) * 1000 / EDITS);
    }

    /** Gives the milliseconds until it is in force. */
    private double edit(Space space, int n) {
        String sql = SQL.replace("$N", "" + n).replace("$LEAST", "" + ++edits);
        long start = System.nanoTime();
        Pump edited = KUBERNETES
                .resources(Pump.class)
                .inNamespace(space.name)
                .withName("pump-" + n)
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"sql\":\"" + sql + "\"}}");
        Pump answered = eventually()
                .pollInterval(Duration.ofMillis(5))
                .until(
                        () -> pumps.getStore().get(edited),
                        pump -> pump.getStatus().observedGeneration()
                                == edited.getMetadata().getGeneration());
        double millis = secondsSince(start) * 1000;
        assertThat(isAccepted(answered)).as("%s", answered.getStatus()).isTrue();
        // What follows the status, such as the plan's Secret, belongs to this edit and not to the next.
        Rig.pause(50);
        return millis;
    }

    /** By four clients, each of which takes its share in order. */
    private static <T> void inParallel(List<T> all, Consumer<T> action) {
        IntStream.range(0, 4)
                .mapToObj(client -> all.subList(client * all.size() / 4, (client + 1) * all.size() / 4))
                .map(share -> CompletableFuture.runAsync(() -> share.forEach(action), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    private static void record(String name, String work, String target, String measured, boolean met) {
        Figures.record(new Figure("many-pumps-" + name, WORK + work, target, measured, met));
    }
}
