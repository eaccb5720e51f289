package io.pumphouse.operator.planning;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.model.Json;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.ResourceId;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

@EnableKubernetesMockClient(crud = true, https = false)
class AcceptedStoreTest {
    KubernetesClient client;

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
