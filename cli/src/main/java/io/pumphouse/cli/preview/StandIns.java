package io.pumphouse.cli.preview;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.DefinitionStatus;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.crds.ForeignStreamSpec;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.crds.ObjectRef;
import io.pumphouse.crds.OptionStatus;
import io.pumphouse.crds.OptionsSource;
import io.pumphouse.crds.SinkWriterSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.resolve.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Servers and ConfigMaps, for one who may not read them, rebuilt from the options in the status of their users. */
record StandIns(Collection<CustomResource<?, ?>> live, Catalog catalog) {
    /** No Secret can have this name. It tells the planner that a server has options which are not at hand. */
    static final String UNREAD = "(unread)";

    Collection<ForeignServer> servers() {
        Map<QualifiedName, List<OptionStatus>> options = new TreeMap<>();
        for (CustomResource<?, ?> user : live) {
            String server = user.getSpec() instanceof ForeignStreamSpec stream
                    ? stream.server()
                    : user.getSpec() instanceof SinkWriterSpec writer && !Boolean.TRUE.equals(writer.remote())
                            ? writer.server()
                            : null;
            if (server != null && !optionsOf(user).isEmpty() && !isPrebuilt(server)) {
                options.computeIfAbsent(
                                Names.reference(server, user.getMetadata().getNamespace()), unused -> new ArrayList<>())
                        .addAll(optionsOf(user));
            }
        }
        return options.entrySet().stream()
                .map(server -> server(server.getKey(), server.getValue()))
                .toList();
    }

    private boolean isPrebuilt(String server) {
        return catalog.connectors().stream()
                .flatMap(connector -> connector.prebuilt().stream())
                .anyMatch(prebuilt -> prebuilt.name().equals(server));
    }

    private ForeignServer server(QualifiedName name, List<OptionStatus> inForce) {
        String origin = new ResourceId(ResourceKind.SERVER, name).toString();
        Map<String, JsonNode> own = new TreeMap<>();
        inForce.stream()
                .filter(option -> option.origin().equals(origin) && isShown(option))
                .forEach(option -> own.put(option.name(), TextNode.valueOf(option.value())));
        ForeignServer server = new ForeignServer();
        server.setMetadata(new ObjectMetaBuilder()
                .withNamespace(name.namespace())
                .withName(name.name())
                .build());
        server.setSpec(new ForeignServerSpec(
                null,
                type(inForce),
                own,
                List.of(new OptionsSource(null, new ObjectRef(UNREAD), null, null, null)),
                List.of("*")));
        return server;
    }

    /** Status has the defaults too, so the connector is the one that declares the most of its options, and the fewest others. */
    private String type(List<OptionStatus> inForce) {
        Set<String> names = inForce.stream().map(OptionStatus::name).collect(Collectors.toSet());
        return Collections.max(
                        catalog.connectors(),
                        Comparator.comparingLong((ConnectorSpec connector) -> connector.options().stream()
                                        .filter(option -> names.contains(option.name()))
                                        .count())
                                .thenComparingInt(
                                        connector -> -connector.options().size()))
                .type();
    }

    /** Empty if no option in force comes from it. */
    Optional<ConfigMap> configMap(QualifiedName name) {
        String origin = "ConfigMap " + name;
        Map<String, String> data = new TreeMap<>();
        live.stream()
                .flatMap(user -> optionsOf(user).stream())
                .filter(StandIns::isShown)
                .forEach(option -> {
                    String value = requireNonNull(option.value());
                    if (option.origin().startsWith(origin + " key ")
                            && !option.origin().endsWith(".properties")) {
                        data.put(option.origin().substring((origin + " key ").length()), value);
                    } else if ((option.origin() + " ").startsWith(origin + " ")) {
                        data.put(option.name(), value);
                    }
                });
        return data.isEmpty()
                ? Optional.empty()
                : Optional.of(new ConfigMapBuilder().withData(data).build());
    }

    private static boolean isShown(OptionStatus option) {
        return option.value() != null && !option.value().equals(SecretMask.HIDDEN);
    }

    private static List<OptionStatus> optionsOf(CustomResource<?, ?> resource) {
        return resource.getStatus() instanceof DefinitionStatus definition
                ? definition.options()
                : resource.getStatus() instanceof MemberStatus member ? member.options() : List.of();
    }
}
