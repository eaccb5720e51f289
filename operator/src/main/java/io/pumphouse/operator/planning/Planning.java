package io.pumphouse.operator.planning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.Refusal;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Listener;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.References;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Verdict;
import io.pumphouse.planner.api.Writeback;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One round of the loop: gathers the planner's inputs, plans, and stores what must outlast the operator. */
public final class Planning {
    private static final Duration RETRY_REFUSED = Duration.ofSeconds(10);

    private final Cluster cluster;
    private final Planner planner;
    private final AcceptedStore store;
    private @Nullable Accepted accepted;
    private Collection<Secret> secretsRead = List.of();

    /** @param again when to plan again though nothing changes */
    record Round(Planned planned, Optional<Instant> again) {}

    public Planning(Cluster cluster, Planner planner, AcceptedStore store) {
        this.cluster = cluster;
        this.planner = planner;
        this.store = store;
    }

    Round plan(List<CustomResource<?, ?>> declared, Planned previous) {
        Accepted before = accepted == null ? store.load() : accepted;
        Resources resources = gather(declared, before);
        Outcome outcome = planner.plan(resources, before, Instant.now());
        ListenerTokens tokens = ListenerTokens.make(outcome.wantingTokens(), resources, cluster.secrets());
        if (!outcome.wantingTokens().isEmpty()) {
            secretsRead = tokens.resources().secrets().values();
            outcome = planner.plan(tokens.resources(), before, Instant.now());
        }
        store.save(outcome.accepted());
        accepted = outcome.accepted();

        Map<ResourceId, Planned.Version> versions = Maps.newHashMapWithExpectedSize(declared.size());
        Map<ResourceId, Verdict> verdicts = new HashMap<>(outcome.verdicts());
        for (CustomResource<?, ?> resource : declared) {
            ResourceId id = ResourceId.of(resource);
            versions.put(id, Planned.version(resource));
            TolerantReading.unreadableField(resource)
                    .ifPresent(field -> verdicts.put(id, UnreadableSpecs.verdict(field, verdicts.get(id))));
        }
        tokens.refused()
                .forEach((owner, why) -> verdicts.computeIfPresent(owner, (id, verdict) -> warned(verdict, why)));
        boolean saved =
                saveWritebacks(outcome, resources, verdicts) && tokens.refused().isEmpty();
        Map<QualifiedName, PlannedRuntime> runtimes = runtimes(outcome, versions.keySet(), previous);
        Map<QualifiedName, String> uncreated = createMissing(runtimes.keySet(), versions.keySet());
        Optional<Instant> again = Stream.concat(
                        Stream.ofNullable(outcome.planAgainAt()),
                        saved && uncreated.isEmpty()
                                ? Stream.empty()
                                : Stream.of(Instant.now().plus(RETRY_REFUSED)))
                .min(Comparator.naturalOrder());
        return new Round(new Planned(versions, verdicts, runtimes, uncreated), again);
    }

    void end() {
        store.fold();
    }

    /** For the text of a failure that nobody foresaw. */
    SecretMask mask() {
        return new SecretMask(secretsRead.stream().flatMap(SecretData::texts).toList());
    }

    private Resources gather(List<CustomResource<?, ?>> declared, Accepted before) {
        Resources alone = Resources.of(declared.stream()
                .flatMap(resource -> UnreadableSpecs.standIn(resource, before).stream())
                .toList());
        References references = Planner.references(alone, before);
        Map<QualifiedName, Secret> secrets = cluster.referencedSecrets().read(references.secrets());
        secretsRead = secrets.values();
        return new Resources(alone.declared(), cluster.referencedConfigMaps().read(references.configMaps()), secrets);
    }

    /** A refusal goes into the owner's verdict, lest its options be taken out of the manifest unsaved. */
    private boolean saveWritebacks(Outcome outcome, Resources resources, Map<ResourceId, Verdict> verdicts) {
        boolean saved = true;
        for (Map.Entry<QualifiedName, Writeback> entry : outcome.writebacks().entrySet()) {
            ResourceId owner = entry.getValue().owner();
            try {
                cluster.secrets()
                        .apply(SecretData.secret(
                                Ownership.metadata(entry.getKey(), owner.toString())
                                        .addToLabels(Writeback.LABEL, "true")
                                        .addToOwnerReferences(Ownership.collectedWith(requireNonNull(
                                                resources.declared().get(owner))))
                                        .build(),
                                Maps.transformValues(entry.getValue().data(), text -> text.getBytes(UTF_8))));
            } catch (KubernetesClientException e) {
                saved = false;
                verdicts.computeIfPresent(
                        owner,
                        (id, verdict) ->
                                warned(verdict, "JNDI_WRITEBACK has not saved the options: " + Refusal.describe(e)));
            }
        }
        return saved;
    }

    private static Verdict warned(Verdict verdict, String message) {
        List<Problem> warnings = new ArrayList<>(verdict.warnings());
        warnings.add(0, Problem.at(Reason.INVALID_OPTION, message, "options"));
        return new Verdict(
                verdict.standing(),
                verdict.reason(),
                verdict.message(),
                verdict.errors(),
                warnings,
                verdict.options(),
                verdict.member());
    }

    /** Those that are declared, and those that a pump of their own namespace names. */
    private static Map<QualifiedName, PlannedRuntime> runtimes(
            Outcome outcome, Set<ResourceId> declared, Planned previous) {
        Set<QualifiedName> namedLocally = new HashSet<>();
        Set<QualifiedName> started = new HashSet<>();
        outcome.verdicts().forEach((id, verdict) -> {
            Verdict.Member member = verdict.member();
            if (member != null && member.runtime() != null) {
                if (member.runtime().namespace().equals(id.namespace())) {
                    namedLocally.add(member.runtime());
                }
                if (member.started()) {
                    started.add(member.runtime());
                }
            }
        });
        Map<QualifiedName, PlannedRuntime> runtimes = new HashMap<>();
        outcome.plans().forEach((name, plan) -> {
            if (namedLocally.contains(name) || declared.contains(new ResourceId(ResourceKind.RUNTIME, name))) {
                PumpRuntimeSpec spec = requireNonNull(outcome.runtimes().get(name));
                List<Listener> listeners = outcome.listeners().getOrDefault(name, List.of());
                PlannedRuntime old = previous.runtimes().get(name);
                runtimes.put(
                        name,
                        old != null && old.plan().equals(plan)
                                ? new PlannedRuntime(
                                        spec,
                                        plan,
                                        old.hash(),
                                        old.shards(),
                                        old.pipelines(),
                                        started.contains(name),
                                        listeners)
                                : PlannedRuntime.of(spec, plan, started.contains(name), listeners));
            }
        });
        return runtimes;
    }

    private Map<QualifiedName, String> createMissing(Set<QualifiedName> runtimes, Set<ResourceId> declared) {
        Map<QualifiedName, String> refused = new HashMap<>();
        for (QualifiedName name : runtimes) {
            if (declared.contains(new ResourceId(ResourceKind.RUNTIME, name))) {
                continue;
            }
            PumpRuntime runtime = new PumpRuntime();
            runtime.setMetadata(new ObjectMetaBuilder()
                    .withNamespace(name.namespace())
                    .withName(name.name())
                    .build());
            runtime.setSpec(PumpRuntimeSpec.DEFAULT);
            try {
                cluster.client().resource(runtime).create();
            } catch (KubernetesClientException e) {
                if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                    refused.put(name, Refusal.describe(e));
                }
            }
        }
        return refused;
    }
}
