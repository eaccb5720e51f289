package io.pumphouse.cli.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReview;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.crds.Api;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The pod that answers for a runtime. */
public record RuntimePod(KubernetesClient client, Pod pod) {
    /** Fails unless it runs, and the user may forward a port to it. */
    public static RuntimePod of(KubernetesClient client, Member member) {
        QualifiedName runtime = member.runtime()
                .orElseThrow(
                        () -> new CommandFailure(member.id() + " is in no runtime yet; 'pumphouse status' says why"));
        String madeFor = new ResourceId(ResourceKind.RUNTIME, runtime).toString();
        Pod pod = Inventory.ifAllowed(() -> client.pods()
                        .inNamespace(runtime.namespace())
                        .withLabel("app.kubernetes.io/name", "pumphouse-runtime")
                        .list())
                .orElseThrow(() -> forbidden("list pods", runtime))
                .getItems()
                .stream()
                .filter(each ->
                        madeFor.equals(each.getMetadata().getAnnotations().get(Api.GROUP + "/made-for")))
                .filter(each -> "Running".equals(each.getStatus().getPhase()))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        madeFor + " has no running pod; it has one while any of its pumps is started"));
        // A refused port-forward would only look like a pod that hangs up.
        for (String verb : List.of("get", "create")) {
            if (!mayForward(client, pod, verb)) {
                throw forbidden(verb + " pods/portforward", runtime);
            }
        }
        return new RuntimePod(client, pod);
    }

    private static boolean mayForward(KubernetesClient client, Pod pod, String verb) {
        SelfSubjectAccessReview question = new SelfSubjectAccessReviewBuilder()
                .withNewSpec()
                .withNewResourceAttributes()
                .withNamespace(pod.getMetadata().getNamespace())
                .withName(pod.getMetadata().getName())
                .withResource("pods")
                .withSubresource("portforward")
                .withVerb(verb)
                .endResourceAttributes()
                .endSpec()
                .build();
        return client.authorization()
                .v1()
                .selfSubjectAccessReview()
                .create(question)
                .getStatus()
                .getAllowed();
    }

    private static CommandFailure forbidden(String right, QualifiedName runtime) {
        return new CommandFailure("you may not " + right + " in namespace " + runtime.namespace()
                + "; reaching a runtime's pod needs get and list on pods, and get and create on pods/portforward");
    }

    public LocalPortForward forward() {
        return client.pods().resource(pod).portForward(RuntimeReport.PORT, InetAddress.getLoopbackAddress(), 0);
    }

    /** In cores; null if it has none. */
    public @Nullable Double cpuLimit() {
        return Optional.ofNullable(pod.getSpec().getContainers().get(0).getResources())
                .map(resources -> resources.getLimits().get("cpu"))
                .map(limit -> limit.getNumericalAmount().doubleValue())
                .orElse(null);
    }
}
