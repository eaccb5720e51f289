package io.pumphouse.operator.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.planner.api.Listener;
import io.pumphouse.planner.api.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RuntimeObjectsTest {
    private final RuntimeObjects objects = objects();

    @Test
    void fromOutsideTheRuntimeOnlyItsNamespaceAndTheOperatorMayConnectAndOnlyToTheReport() {
        NetworkPolicySpec policy = objects.networkPolicy(List.of()).getSpec();

        assertThat(List.of(objects.statefulSet(1, new Staffing(2, true, false)), objects.workers(2)))
                .allSatisfy(set -> assertThat(
                                set.getSpec().getTemplate().getMetadata().getLabels())
                        .containsAllEntriesOf(policy.getPodSelector().getMatchLabels()));
        assertThat(policy.getIngress()).hasSize(3);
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
        NetworkPolicyIngressRule metrics = policy.getIngress().get(2);
        assertThat(metrics.getFrom()).containsExactly(new NetworkPolicyPeer(null, new LabelSelector(), null));
        assertThat(metrics.getPorts()).containsExactly(new NetworkPolicyPort(null, new IntOrString(6120), "TCP"));
    }

    @Test
    void aListenerIsOpenToItsOwnNamespaceOnly() {
        List<NetworkPolicyIngressRule> rules = objects.networkPolicy(List.of(listener("guests/logs")))
                .getSpec()
                .getIngress();

        assertThat(rules).hasSize(4);
        assertThat(rules.get(3).getFrom())
                .containsExactly(new NetworkPolicyPeer(
                        null, new LabelSelector(List.of(), Map.of("kubernetes.io/metadata.name", "guests")), null));
        assertThat(rules.get(3).getPorts()).containsExactly(new NetworkPolicyPort(null, new IntOrString(9000), "UDP"));
    }

    @Test
    void aListenersServiceLeadsToTheRuntimesOwnPodAndNoWorker() {
        ServiceSpec service = objects.service(listener("shop/logs")).getSpec();

        assertThat(service.getSelector())
                .isEqualTo(objects.statefulSet(1, new Staffing(2, true, false))
                        .getSpec()
                        .getSelector()
                        .getMatchLabels())
                .isNotEqualTo(objects.workers(2).getSpec().getSelector().getMatchLabels());
        assertThat(service.getPorts())
                .extracting(port -> port.getProtocol() + " " + port.getPort() + " "
                        + port.getTargetPort().getIntVal())
                .containsExactly("UDP 9000 9000");
    }

    @Test
    void everyListenerHasAServiceNameOfItsOwn() {
        assertThat(Stream.of("shop/logs", "guests/logs", "shop/logs-guests", "shop/1.2", "shop/" + "x".repeat(253))
                        .map(name ->
                                objects.service(listener(name)).getMetadata().getName()))
                .startsWith("pumphouse-stream-logs")
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z][a-z0-9-]{0,61}[a-z0-9]"));
    }

    private static Listener listener(String stream) {
        return new Listener(
                ResourceId.parse("ForeignStream " + stream),
                Direction.SOURCE,
                "udp",
                "",
                9000,
                Listener.Token.NOT_ASKED);
    }

    private static RuntimeObjects objects() {
        PumpRuntime runtime = new PumpRuntime();
        runtime.setMetadata(new ObjectMetaBuilder()
                .withNamespace("shop")
                .withName("default")
                .build());
        return new RuntimeObjects(
                runtime, PumpRuntimeSpec.DEFAULT, new Settings("system", "image", "full", "Never", true));
    }
}
