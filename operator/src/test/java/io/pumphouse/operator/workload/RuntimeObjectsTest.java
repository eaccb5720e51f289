package io.pumphouse.operator.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.PumpRuntimeSpec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RuntimeObjectsTest {
    @Test
    void fromOutsideTheRuntimeOnlyItsNamespaceAndTheOperatorMayConnectAndOnlyToTheReport() {
        PumpRuntime runtime = new PumpRuntime();
        runtime.setMetadata(new ObjectMetaBuilder()
                .withNamespace("shop")
                .withName("default")
                .build());
        RuntimeObjects objects =
                new RuntimeObjects(runtime, PumpRuntimeSpec.DEFAULT, new Settings("system", "image", "full", "Never"));
        NetworkPolicySpec policy = objects.networkPolicy().getSpec();

        assertThat(List.of(objects.statefulSet(1, new Staffing(2, true)), objects.workers(2)))
                .allSatisfy(set -> assertThat(
                                set.getSpec().getTemplate().getMetadata().getLabels())
                        .containsAllEntriesOf(policy.getPodSelector().getMatchLabels()));
        assertThat(policy.getIngress()).hasSize(2);
        assertThat(policy.getIngress().get(0).getFrom())
                .containsExactly(new NetworkPolicyPeer(
                        null, null, new LabelSelector(List.of(), Map.of("pumphouse.io/runtime", "default"))));
        NetworkPolicyIngressRule outside = policy.getIngress().get(1);
        assertThat(outside.getFrom()).hasSize(2).startsWith(new NetworkPolicyPeer(null, null, new LabelSelector()));
        assertThat(outside.getFrom().get(1).getNamespaceSelector().getMatchLabels())
                .isEqualTo(Map.of("kubernetes.io/metadata.name", "system"));
        assertThat(outside.getPorts())
                .extracting(port -> port.getPort().getIntVal())
                .containsExactly(8080);
    }
}
