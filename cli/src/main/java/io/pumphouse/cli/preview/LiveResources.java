package io.pumphouse.cli.preview;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Mentions;
import io.pumphouse.crds.Shareable;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Writeback;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a cluster has in some namespaces, as far as the user may read it. */
final class LiveResources {
    final Map<ResourceId, CustomResource<?, ?>> declared = new TreeMap<>();
    final Set<String> unchecked = new LinkedHashSet<>();

    private final KubernetesClient client;
    private final Set<String> namespaces = new HashSet<>();
    private final Map<ResourceKind, Set<String>> hiddenIn = new EnumMap<>(ResourceKind.class);
    private final Map<QualifiedName, Optional<ConfigMap>> configMaps = new HashMap<>();
    private final Map<QualifiedName, Optional<Secret>> secrets = new HashMap<>();
    private final Set<QualifiedName> hiddenConfigMaps = new TreeSet<>();
    private final Set<QualifiedName> hiddenSecrets = new TreeSet<>();

    LiveResources(KubernetesClient client) {
        this.client = client;
    }

    /** Reads the namespaces of these resources, and those whose pumps and writers use something there. */
    void readAround(Resources files) {
        Set<String> own =
                files.declared().keySet().stream().map(ResourceId::namespace).collect(Collectors.toSet());
        own.forEach(this::read);
        if (declared.values().stream()
                .noneMatch(resource -> resource.getSpec() instanceof Shareable spec
                        && !spec.sharedWith().isEmpty())) {
            return;
        }
        Optional<List<Member>> everywhere = Inventory.ifAllowed(() -> new Inventory(client, "", true).members(null));
        if (everywhere.isEmpty()) {
            unchecked.add(
                    "you may not list pumps in all namespaces, so those that use what is shared from here are left out");
        }
        for (Member member : everywhere.orElse(List.of())) {
            // Whether a stream of theirs is on a shared server shows only in its options, so any namespace that may use
            // one counts.
            if (declared.values().stream()
                    .anyMatch(resource -> own.contains(resource.getMetadata().getNamespace())
                            && resource.getSpec() instanceof Shareable spec
                            && (spec.sharedWith().contains("*")
                                    || spec.sharedWith().contains(member.id().namespace())))) {
                read(member.id().namespace());
            }
        }
    }

    /** False if it was read before. */
    boolean read(String namespace) {
        if (!namespaces.add(namespace)) {
            return false;
        }
        for (ResourceKind kind : ResourceKind.values()) {
            Optional<List<CustomResource<?, ?>>> listed = new Inventory(client, namespace, false).listIfAllowed(kind);
            listed.orElse(List.of()).forEach(resource -> declared.put(ResourceId.of(resource), resource));
            if (listed.isEmpty()) {
                hiddenIn.computeIfAbsent(kind, unused -> new HashSet<>()).add(namespace);
                unchecked.add("you may not list " + kind + "s in namespace " + namespace
                        + (kind == ResourceKind.SERVER
                                ? "; they are taken to be as the status of their streams shows, and to stay so"
                                : ""));
            }
        }
        Inventory.ifAllowed(() -> client.secrets()
                        .inNamespace(namespace)
                        .withLabel(Writeback.LABEL, "true")
                        .list())
                .ifPresent(saved ->
                        saved.getItems().forEach(secret -> secrets.put(Resources.nameOf(secret), Optional.of(secret))));
        return true;
    }

    boolean hides(ResourceId id) {
        return hiddenIn.getOrDefault(id.kind(), Set.of()).contains(id.namespace());
    }

    /** Whether an error says only that something is missing which the user may not read. */
    boolean isBlindSpot(Problem error) {
        Stream<String> hidden = Stream.concat(
                Mentions.in(error.message()).stream().filter(this::hides).map(ResourceId::toString),
                hiddenConfigMaps.stream().map(name -> "ConfigMap " + name));
        return hidden.anyMatch(name -> error.message().contains(name + " does not exist"));
    }

    /** With stand-ins for what is hidden. Where there is none, what the files have is taken to be unchanged. */
    Resources resources(Resources files, Catalog catalog) {
        StandIns standIns = new StandIns(declared.values(), catalog);
        Resources all = Resources.of(declared.values());
        standIns.servers().stream()
                .filter(server -> hides(ResourceId.of(server)))
                .forEach(server -> all.declared().put(ResourceId.of(server), server));
        files.declared().forEach((id, resource) -> {
            if (hides(id)) {
                all.declared().put(id, resource);
                unchecked.add(id + " cannot be compared with the cluster's, and is taken to be unchanged");
            }
        });
        for (Resources users : List.of(all, files)) {
            References references = Planner.references(users, Accepted.NONE);
            for (QualifiedName name : references.configMaps()) {
                configMaps
                        .computeIfAbsent(name, unused -> get(ConfigMap.class, name, hiddenConfigMaps))
                        .or(() -> hiddenConfigMaps.contains(name)
                                ? standIns.configMap(name)
                                        .or(() -> Optional.ofNullable(
                                                files.configMaps().get(name)))
                                : Optional.empty())
                        .ifPresent(configMap -> all.configMaps().put(name, configMap));
            }
            references.secrets().stream()
                    .filter(name -> !name.name().equals(StandIns.UNREAD))
                    .forEach(name -> readSecret(name, files, all));
        }
        secrets.forEach(
                (name, secret) -> secret.ifPresent(found -> all.secrets().put(name, found)));
        hiddenConfigMaps.forEach(
                name -> unchecked.add("you may not read ConfigMap " + name + "; it is taken to be as status shows it"));
        return all;
    }

    private void readSecret(QualifiedName name, Resources files, Resources all) {
        Secret given = files.secrets().get(name);
        boolean found = secrets.computeIfAbsent(name, unused -> get(Secret.class, name, hiddenSecrets))
                .isPresent();
        if (hiddenSecrets.contains(name)) {
            unchecked.add("you may not read Secret " + name + "; it is taken to exist, and to stay as it is");
            if (given != null) {
                all.secrets().put(name, given);
            }
        } else if (!found && given == null) {
            unchecked.add("Secret " + name
                    + " is neither in the cluster nor among the files; what needs it will wait for it");
        }
    }

    private <T extends HasMetadata> Optional<T> get(Class<T> kind, QualifiedName name, Set<QualifiedName> hidden) {
        Optional<Optional<T>> answer = Inventory.ifAllowed(() -> Optional.ofNullable(client.resources(kind)
                .inNamespace(name.namespace())
                .withName(name.name())
                .get()));
        if (answer.isEmpty()) {
            hidden.add(name);
        }
        return answer.orElse(Optional.empty());
    }
}
