package io.pumphouse.operator.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRuleBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.pumphouse.crds.Api;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.crds.StorageSpec;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.planner.api.Listener;
import io.pumphouse.planner.api.Resources;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The objects of one runtime. The claims and the identity have no owner, so they outlast it. */
public final class RuntimeObjects {
    public static final String CONTAINER = "runtime";
    /** On the StatefulSet and its pod: a fingerprint of the pod's template. */
    public static final String TEMPLATE = Api.GROUP + "/template";
    /** On the StatefulSet: a fingerprint of the spec. A new template from the same spec comes of an upgrade. */
    public static final String SPEC = Api.GROUP + "/spec";

    public static final String STORAGE = "storage";
    public static final String SHARED = "ReadWriteMany";

    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
    private static final Quantity DEFAULT_SIZE = new Quantity("10Gi");

    private final ChildNames names;
    private final OwnerReference owner;
    private final PumpRuntimeSpec spec;
    private final StorageSpec storage;
    private final Settings settings;

    /** @param spec the one in force, which is not the resource's own while an edit is held */
    public RuntimeObjects(PumpRuntime runtime, PumpRuntimeSpec spec, Settings settings) {
        this.names = new ChildNames(Resources.nameOf(runtime));
        this.owner = Ownership.collectedWith(runtime);
        this.spec = spec;
        this.storage = Objects.requireNonNullElse(spec.storage(), new StorageSpec(null, null, null));
        this.settings = settings;
    }

    public Secret identity(String token) {
        return SecretData.secret(
                names.metadata(names.identity()).build(), Map.of(PlanFiles.TOKEN, token.getBytes(UTF_8)));
    }

    public PersistentVolumeClaim claim() {
        return claim(names.claim(), "ReadWriteOnce", storage.storageClassName());
    }

    /** Where several workers keep their checkpoints. */
    public PersistentVolumeClaim sharedClaim() {
        String shared = storage.sharedClassName();
        return claim(names.sharedClaim(), SHARED, shared == null ? storage.storageClassName() : shared);
    }

    private PersistentVolumeClaim claim(QualifiedName name, String access, @Nullable String storageClass) {
        return new PersistentVolumeClaimBuilder()
                .withMetadata(names.metadata(name).build())
                .withNewSpec()
                .withAccessModes(access)
                .withStorageClassName(storageClass)
                .withNewResources()
                .addToRequests(STORAGE, Objects.requireNonNullElse(storage.size(), DEFAULT_SIZE))
                .endResources()
                .endSpec()
                .build();
    }

    public Secret planShard(int index, byte[] shard) {
        return SecretData.secret(collected(names.planShard(index)).build(), Map.of(PlanFiles.shardName(index), shard));
    }

    /**
     * The runtime's pods may reach each other. Its namespace and the operator may reach the report, which asks for a token,
     * and each listener's namespace that listener. Any pod may reach the metrics, since Prometheus can be in any namespace.
     */
    public NetworkPolicy networkPolicy(List<Listener> listeners) {
        NetworkPolicyPeer neighbours = new NetworkPolicyPeer(null, null, new LabelSelector());
        NetworkPolicyPeer operator = new NetworkPolicyPeer(
                null,
                namespace(settings.namespace()),
                selector(Map.of("app.kubernetes.io/name", "pumphouse-operator")));
        return new NetworkPolicyBuilder()
                .withMetadata(collected(names.statefulSet()).build())
                .withNewSpec()
                .withPodSelector(selector(names.allPodsSelector()))
                .withPolicyTypes("Ingress")
                .withIngress(
                        new NetworkPolicyIngressRuleBuilder()
                                .withFrom(new NetworkPolicyPeer(null, null, selector(names.allPodsSelector())))
                                .build(),
                        new NetworkPolicyIngressRuleBuilder()
                                .withFrom(neighbours, operator)
                                .withPorts(new NetworkPolicyPort(null, new IntOrString(RuntimeReport.PORT), "TCP"))
                                .build(),
                        new NetworkPolicyIngressRuleBuilder()
                                .withFrom(new NetworkPolicyPeer(null, new LabelSelector(), null))
                                .withPorts(new NetworkPolicyPort(null, new IntOrString(Monitoring.PORT), "TCP"))
                                .build())
                .addAllToIngress(
                        listeners.stream().map(RuntimeObjects::admitting).toList())
                .endSpec()
                .build();
    }

    private static NetworkPolicyIngressRule admitting(Listener listener) {
        return new NetworkPolicyIngressRuleBuilder()
                .withFrom(new NetworkPolicyPeer(null, namespace(listener.owner().namespace()), null))
                .withPorts(new NetworkPolicyPort(null, new IntOrString(listener.port()), listener.transport()))
                .build();
    }

    private static LabelSelector namespace(String name) {
        return selector(Map.of("kubernetes.io/metadata.name", name));
    }

    /** Leads to the runtime's own pod, where listeners run however many workers there are. */
    public Service service(Listener listener) {
        return new ServiceBuilder()
                .withMetadata(collected(names.service(listener)).build())
                .withNewSpec()
                .withSelector(names.selector())
                .addNewPort()
                .withName(listener.scheme())
                .withProtocol(listener.transport())
                .withPort(listener.port())
                .withNewTargetPort(listener.port())
                .endPort()
                .endSpec()
                .build();
    }

    /** Gives the runtime's own pod a name in DNS, from the moment that it has an address. */
    public Service service() {
        return new ServiceBuilder()
                .withMetadata(collected(names.statefulSet()).build())
                .withNewSpec()
                .withClusterIP("None")
                .withPublishNotReadyAddresses(true)
                .withSelector(names.selector())
                .endSpec()
                .build();
    }

    public StatefulSet statefulSet(int replicas, Staffing staffing) {
        PodTemplateSpec template = new RuntimePod(names, spec, settings, new RuntimePod.Role.Own(staffing)).template();
        Map<String, String> annotations = new TreeMap<>(
                Map.of(TEMPLATE, fingerprint(template), Staffing.WORKERS, Integer.toString(staffing.workers())));
        template.getMetadata().getAnnotations().putAll(annotations);
        annotations.put(SPEC, Json.fingerprint(List.of(spec, staffing)));
        return statefulSet(
                collected(names.statefulSet()).addToAnnotations(annotations), names.selector(), template, replicas);
    }

    public StatefulSet workers(int replicas) {
        PodTemplateSpec template = new RuntimePod(names, spec, settings, new RuntimePod.Role.Worker()).template();
        return statefulSet(collected(names.workers()), names.workerSelector(), template, replicas);
    }

    private static StatefulSet statefulSet(
            ObjectMetaBuilder metadata, Map<String, String> pods, PodTemplateSpec template, int replicas) {
        return new StatefulSetBuilder()
                .withMetadata(metadata.build())
                .withNewSpec()
                .withReplicas(replicas)
                .withServiceName(metadata.getName())
                // Under the default policy a pod that never gets ready is never replaced.
                .withPodManagementPolicy("Parallel")
                .withRevisionHistoryLimit(2)
                .withSelector(selector(pods))
                .withTemplate(template)
                .endSpec()
                .build();
    }

    private static String fingerprint(PodTemplateSpec template) {
        return Json.digest(SERIALIZATION.asJson(template).getBytes(UTF_8));
    }

    private ObjectMetaBuilder collected(QualifiedName child) {
        return names.metadata(child).addToOwnerReferences(owner);
    }

    private static LabelSelector selector(Map<String, String> labels) {
        return new LabelSelectorBuilder().withMatchLabels(labels).build();
    }
}
