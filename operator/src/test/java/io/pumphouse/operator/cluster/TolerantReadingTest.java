package io.pumphouse.operator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.WatchEvent;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.pumphouse.crds.Pump;
import org.junit.jupiter.api.Test;

class TolerantReadingTest {
    @Test
    void aValueAsDeepAsTheApiServerAllowsCostsOnlyItsOwnSpec() {
        String deep = "{\"a\":".repeat(9000) + "1" + "}".repeat(9000);
        Pump pump = watched("\"managedFields\":[{\"fieldsV1\":" + deep + "}],", "\"a\":" + deep);

        assertThat(TolerantReading.unreadableField(pump)).contains("spec");
        assertThat(pump.getMetadata().getName()).isEqualTo("p");
    }

    @Test
    void aVeryLongNameIsLeftToThePlanner() {
        assertThat(watched("", "\"" + "x".repeat(60_000) + "\":1").getSpec().options())
                .hasSize(1);
    }

    /** As a watch reads it, and a reconciler then copies it. */
    private static Pump watched(String metadata, String options) {
        KubernetesSerialization serialization =
                new KubernetesSerialization(new ObjectMapper().registerModule(TolerantReading.module()), true);
        serialization.registerKubernetesResource(Pump.class);
        String event = """
                {"type":"ADDED","object":{"apiVersion":"pumphouse.io/v1alpha1","kind":"Pump",
                 "metadata":{%s"name":"p"},"spec":{"options":{%s}}}}""".formatted(metadata, options);
        return serialization.clone(
                (Pump) serialization.unmarshal(event, WatchEvent.class).getObject());
    }
}
