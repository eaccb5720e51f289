package io.pumphouse.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.crds.RunState;
import io.pumphouse.crds.SinkWriterSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Verdict;
import io.pumphouse.planner.resolve.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pump or a writer, and its place among the streams.
 *
 * @param writes null for a writer, and for a pump whose SQL could not be read
 * @param status null outside a cluster
 */
public record Member(
        ResourceId id,
        List<QualifiedName> reads,
        @Nullable QualifiedName writes,
        boolean started,
        CustomResource<?, ?> resource,
        @Nullable MemberStatus status) {

    /** As a cluster has it. */
    public static Member of(CustomResource<?, MemberStatus> resource) {
        MemberStatus status = resource.getStatus();
        String from = status == null ? null : status.from();
        return of(
                resource,
                from == null ? List.of() : List.of(from.split(",")),
                status == null ? "" : requireNonNullElse(status.into(), ""),
                status);
    }

    /** As the planner has placed it. */
    public static Member of(CustomResource<?, ?> resource, Verdict.Member placed) {
        return of(resource, placed.from(), placed.into(), null);
    }

    private static Member of(
            CustomResource<?, ?> resource, List<String> from, String into, @Nullable MemberStatus status) {
        ResourceId id = ResourceId.of(resource);
        boolean pump = id.kind() == ResourceKind.PUMP;
        return new Member(
                id,
                from.stream().map(stream -> qualify(stream, id)).toList(),
                pump && !into.isEmpty() ? qualify(into, id) : null,
                resource.getSpec() instanceof SinkWriterSpec writer
                        ? writer.state() != RunState.STOPPED
                        : resource.getSpec() instanceof PumpSpec spec && spec.state() == RunState.STARTED,
                resource,
                status);
    }

    private static QualifiedName qualify(String reference, ResourceId user) {
        return Names.reference(reference, user.namespace());
    }

    /** Empty until it is placed in one. */
    public Optional<QualifiedName> runtime() {
        return Optional.ofNullable(status).map(MemberStatus::runtime).map(name -> qualify(name, id));
    }

    public Standing standing() {
        return Standing.of(resource);
    }

    public long backlogBytes() {
        return status == null ? 0 : requireNonNullElse(status.backlogBytes(), 0L);
    }

    /** Such as {@code pump/count-orders}, with its namespace only if that is not {@code home}. */
    public String label(String home) {
        return (id.kind() == ResourceKind.PUMP ? "pump/" : "writer/") + Names.relative(id.name(), home);
    }
}
