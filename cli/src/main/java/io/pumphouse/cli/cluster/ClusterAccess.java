package io.pumphouse.cli.cluster;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.crds.Api;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.QueueOptions;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads resources, and forwards a port to the pod that runs a member. Nothing else opens a Kubernetes client.
 */
public record ClusterAccess(Kubeconfig kubeconfig) {
    /** A namespace of null is that of the context. */
    public Tunnel open(Target target, @Nullable String namespace) {
        return connect(namespace, (client, where) -> forward(client, target, where));
    }

    /** To the writer whose queue has this name, or else to the member that has. */
    public Tunnel openQueue(String name, @Nullable String namespace) {
        return connect(namespace, (client, where) -> {
            Target owner = client.resources(SinkWriter.class).inNamespace(where).list().getItems().stream()
                    .filter(writer -> writer.getStatus() != null
                            && writer.getStatus().options().stream()
                                    .anyMatch(option -> option.name().equals(QueueOptions.NAME.name())
                                            && name.equals(option.value())))
                    .map(writer -> new Target(
                            List.of(MemberId.Kind.WRITER), writer.getMetadata().getName()))
                    .findFirst()
                    .orElseGet(() -> Target.parse(name));
            return forward(client, owner, where);
        });
    }

    /** Gives a question a client, and the namespace. */
    public <T> T ask(@Nullable String namespace, BiFunction<KubernetesClient, String, T> question) {
        return connect(namespace, (client, where) -> {
            try (client) {
                return question.apply(client, where);
            }
        });
    }

    /** Unless it fails, the use closes the client. */
    private <T> T connect(@Nullable String namespace, BiFunction<KubernetesClient, String, T> use) {
        KubernetesClient client =
                new KubernetesClientBuilder().withConfig(kubeconfig.load()).build();
        try {
            return use.apply(
                    client,
                    Stream.of(namespace, client.getNamespace(), "default")
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow());
        } catch (RuntimeException e) {
            client.close();
            if (e instanceof KubernetesClientException refusal) {
                throw new CommandFailure("the cluster at " + client.getMasterUrl() + " " + describe(refusal));
            }
            throw e;
        }
    }

    private static Tunnel forward(KubernetesClient client, Target target, String namespace) {
        for (MemberId member : target.candidates(namespace)) {
            CustomResource<?, MemberStatus> resource = member.kind() == MemberId.Kind.PUMP
                    ? client.resources(Pump.class)
                            .inNamespace(namespace)
                            .withName(target.name())
                            .get()
                    : client.resources(SinkWriter.class)
                            .inNamespace(namespace)
                            .withName(target.name())
                            .get();
            if (resource != null) {
                LocalPortForward tunnel =
                        RuntimePod.of(client, Member.of(resource)).forward();
                return new Tunnel(tunnel.getLocalPort(), member, () -> {
                    try (client) {
                        tunnel.close();
                    }
                });
            }
        }
        throw new CommandFailure(target.notFound(namespace) + "; see 'kubectl get pumps,sinkwriters -A'");
    }

    private static String describe(KubernetesClientException failure) {
        if (failure.getCode() == HttpURLConnection.HTTP_NOT_FOUND
                && String.valueOf(failure.getMessage()).contains("/apis/" + Api.GROUP)
                && (failure.getStatus() == null
                        || failure.getStatus().getDetails() == null
                        || failure.getStatus().getDetails().getName() == null)) {
            return "does not know Pumphouse's kinds; install Pumphouse there, or name another cluster with --context";
        }
        if (failure.getStatus() != null) {
            return "refused: " + failure.getStatus().getMessage();
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return "cannot be reached (" + cause + ")";
    }
}
