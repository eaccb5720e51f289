package io.pumphouse.operator.planning;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.model.Json;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.ResourceId;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

@EnableKubernetesMockClient(crud = true, https = false)
class AcceptedStoreTest {
    KubernetesClient client;

    @Test
    void amongManyAnEditWritesOnlyTheHeadAndEveryStateComesBack() {
        Random random = new Random(2);
        Map<ResourceId, Definition> definitions = new TreeMap<>();
        Map<ResourceId, MemberHistory> members = new TreeMap<>();
        IntStream.range(0, 150).forEach(i -> definitions.put(pump(i), definition("first " + i)));

        try (Cluster cluster = new Cluster(client, "system", Namespaces.ALL)) {
            cluster.start();
            AcceptedStore store = new AcceptedStore(cluster.secrets(), "system");
            Set<String> bases = new HashSet<>();
            Accepted accepted = Accepted.NONE;
            for (int step = 0; step < 40; step++) {
                definitions.put(pump(random.nextInt(150)), definition("edit " + step));
                definitions.remove(pump(random.nextInt(150)));
                members.put(pump(random.nextInt(20)), new MemberHistory(step, null, null, false, null, null));
                members.remove(pump(random.nextInt(20)));
                accepted = new Accepted(Accepted.VERSION, Map.copyOf(definitions), Map.copyOf(members));

                store.save(accepted);

                AcceptedStore restarted = new AcceptedStore(cluster.secrets(), "system");
                assertThat(restarted.load()).isEqualTo(accepted);
                store = step % 7 == 0 ? restarted : store;
                bases.add(head().getData().get("base-parts"));
            }
            assertThat(bases).hasSize(2);

            AcceptedStore neverPlanned = new AcceptedStore(cluster.secrets(), "system");
            neverPlanned.load();
            neverPlanned.fold();
            assertThat(head().getData()).containsOnlyKeys("part", "further-parts");
            assertThat(new AcceptedStore(cluster.secrets(), "system").load()).isEqualTo(accepted);
        }
    }

    private Secret head() {
        return client.secrets()
                .inNamespace("system")
                .withName("pumphouse-accepted")
                .get();
    }

    private static ResourceId pump(int n) {
        return ResourceId.parse("Pump shop/p" + n);
    }

    private static Definition definition(String sql) {
        return new Definition("uid", Json.read(Json.write(Map.of("sql", sql)), PumpSpec.class), Map.of());
    }

    @Test
    void spreadsWhatOneSecretCannotHoldAndDropsPartsThatAreNoLongerNeeded() {
        byte[] noise = new byte[1_100_000];
        new Random(1).nextBytes(noise);
        PumpSpec spec = Json.read(Json.write(Map.of("sql", Base64.getEncoder().encodeToString(noise))), PumpSpec.class);
        Accepted large = new Accepted(
                Accepted.VERSION,
                Map.of(ResourceId.parse("Pump shop/copy"), new Definition("uid", spec, Map.of())),
                Map.of());

        try (Cluster cluster = new Cluster(client, "system", Namespaces.ALL)) {
            cluster.start();
            AcceptedStore store = new AcceptedStore(cluster.secrets(), "system");
            store.save(large);
            assertThat(store.load()).isEqualTo(large);
            Awaitility.await().until(() -> cluster.secrets().watch().all().size() == 2);
            assertThat(cluster.secrets().watch().all())
                    .allMatch(secret -> SecretData.bytes(secret, "part").orElseThrow().length < 1 << 20);

            store.save(Accepted.NONE);
            assertThat(store.load()).isEqualTo(Accepted.NONE);
            assertThat(client.secrets().inNamespace("system").list().getItems()).hasSize(1);
        }
    }
}
