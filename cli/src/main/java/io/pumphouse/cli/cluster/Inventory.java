package io.pumphouse.cli.cluster;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cluster's resources.
 *
 * @param home the namespace of {@code -n}, or of the context
 * @param everywhere lists are of all namespaces
 */
public record Inventory(KubernetesClient client, String home, boolean everywhere) {
    private static final Map<ResourceKind, Class<? extends CustomResource<?, ?>>> TYPES = Map.of(
            ResourceKind.SERVER, ForeignServer.class,
            ResourceKind.STREAM, ForeignStream.class,
            ResourceKind.PUMP, Pump.class,
            ResourceKind.WRITER, SinkWriter.class,
            ResourceKind.RUNTIME, PumpRuntime.class);

    public Topology topology() {
        return new Topology(members(null));
    }

    /** Those that a label selector matches; all, if it is null. */
    public List<Member> members(@Nullable String selector) {
        ListOptions matching =
                new ListOptionsBuilder().withLabelSelector(selector).build();
        return Stream.<CustomResource<?, MemberStatus>>concat(
                        list(Pump.class, matching).stream(), list(SinkWriter.class, matching).stream())
                .map(Member::of)
                .toList();
    }

    /** Empty if the user may not list them. */
    public Optional<List<CustomResource<?, ?>>> listIfAllowed(ResourceKind kind) {
        return ifAllowed(() -> List.copyOf(list(requireNonNull(TYPES.get(kind)), new ListOptions())));
    }

    /** Empty if there is none, or the user may not read it. */
    public Optional<CustomResource<?, ?>> find(ResourceId id) {
        return ifAllowed(() -> client.resources(requireNonNull(TYPES.get(id.kind())))
                .inNamespace(id.namespace())
                .withName(id.name().name())
                .get());
    }

    private <T extends HasMetadata> List<T> list(Class<T> kind, ListOptions matching) {
        return (everywhere
                        ? client.resources(kind).inAnyNamespace()
                        : client.resources(kind).inNamespace(home))
                .list(matching)
                .getItems();
    }

    /** Empty if the request is forbidden, or gives null. */
    public static <T> Optional<T> ifAllowed(Supplier<@Nullable T> request) {
        try {
            return Optional.ofNullable(request.get());
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_FORBIDDEN) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Such as {@code in namespace shop}. */
    public String where() {
        return everywhere ? "in any namespace" : "in namespace " + home;
    }

    /** The namespace that labels leave out. */
    public String implied() {
        return everywhere ? "" : home;
    }
}
