package io.pumphouse.cli.graph;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.cli.cluster.Activity;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Sample;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.crds.ForeignStreamSpec;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.SinkWriterSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.resolve.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams, pumps and writers, and the ways that rows take between them. */
public record Graph(List<Node> nodes, List<Edge> edges) {
    /**
     * A stream, a pump or a writer.
     *
     * @param id such as {@code Pump shop/count-orders}
     * @param server null for a native stream and for a pump
     * @param status null for a stream
     */
    public record Node(
            String id,
            String kind,
            String name,
            @Nullable String server,
            @Nullable String status,
            @Nullable Double rowsInPerSecond,
            @Nullable Double rowsOutPerSecond,
            @Nullable String lag) {

        boolean isStream() {
            return kind.equals("stream");
        }

        String title() {
            return kind + "/" + name;
        }

        /** Empty for a native stream. */
        String detail() {
            return Stream.of(
                            status,
                            server == null ? null : (isStream() ? "on " : "to ") + server,
                            rowsInPerSecond == null ? null : "in " + Activity.perSecond(rowsInPerSecond),
                            rowsOutPerSecond == null ? null : "out " + Activity.perSecond(rowsOutPerSecond),
                            lag == null || lag.equals("0s") ? null : "lag " + lag)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", "));
        }
    }

    /** Between the ids of two nodes. */
    public record Edge(String from, String to) {}

    /** Names leave out the namespace {@code home}. Of {@code declared}, only the streams are looked at. */
    public static Graph of(Topology topology, Collection<CustomResource<?, ?>> declared, Sample sample, String home) {
        Map<QualifiedName, Node> streams = new TreeMap<>();
        for (CustomResource<?, ?> resource : declared) {
            if (resource.getSpec() instanceof ForeignStreamSpec spec) {
                streams.put(Resources.nameOf(resource), stream(Resources.nameOf(resource), spec.server(), home));
            }
        }
        Function<QualifiedName, String> idOf = name -> streams.computeIfAbsent(name, unused -> stream(name, null, home))
                .id();
        List<Node> members = new ArrayList<>();
        List<Edge> edges = new ArrayList<>();
        for (Member member : topology.members()) {
            members.add(member(member, sample, home));
            member.reads()
                    .forEach(stream ->
                            edges.add(new Edge(idOf.apply(stream), member.id().toString())));
            if (member.writes() != null) {
                edges.add(new Edge(member.id().toString(), idOf.apply(member.writes())));
            }
        }
        return new Graph(
                Stream.concat(streams.values().stream(), members.stream()).toList(), edges);
    }

    private static Node stream(QualifiedName name, @Nullable String server, String home) {
        return new Node(
                new ResourceId(ResourceKind.STREAM, name).toString(),
                "stream",
                Names.relative(name, home),
                server,
                null,
                null,
                null,
                null);
    }

    private static Node member(Member member, Sample sample, String home) {
        MemberStatus status = member.status();
        Optional<Activity> live = sample.of(member);
        return new Node(
                member.id().toString(),
                member.id().kind() == ResourceKind.PUMP ? "pump" : "writer",
                Names.relative(member.id().name(), home),
                member.resource().getSpec() instanceof SinkWriterSpec writer ? writer.server() : null,
                status != null ? member.standing().phase() : member.started() ? "Started" : "Stopped",
                live.map(Activity::rowsInPerSecond).orElse(null),
                live.map(Activity::rowsOutPerSecond).orElse(null),
                status == null ? null : status.lag());
    }
}
