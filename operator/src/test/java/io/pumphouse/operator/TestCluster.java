package io.pumphouse.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.CustomResourceDefinitionContext;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.StateMark;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.operator.workload.ChildNames;
import io.pumphouse.operator.workload.Settings;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.PlanningMode;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The operator on Fabric8's in-memory API server, with pods that run whatever plan their Secret holds. */
final class TestCluster implements AutoCloseable {
    static final String NAMESPACE = "shop";

    private static final Planner PLANNER = new Planner(Catalog.bundled(), PlanningMode.LOCAL);

    final List<String> writes = new CopyOnWriteArrayList<>();
    final List<String> reads = new CopyOnWriteArrayList<>();
    final AtomicInteger polls = new AtomicInteger();
    final KubernetesClient client;
    volatile StateMark mark = new StateMark("first", 1, Map.of());

    private final KubernetesMockServer server;
    private Controllers controllers;

    TestCluster() {
        List<CustomResourceDefinitionContext> kinds = Stream.<Class<? extends CustomResource<?, ?>>>of(
                        ForeignServer.class, ForeignStream.class, Pump.class, SinkWriter.class, PumpRuntime.class)
                .map(CustomResourceDefinitionContext::fromCustomResourceType)
                .toList();
        KubernetesCrudDispatcher api = new KubernetesCrudDispatcher(kinds) {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                if (!request.getMethod().equals("GET")) {
                    writes.add(request.getMethod() + " " + request.getPath());
                } else {
                    reads.add(request.getPath());
                }
                return super.dispatch(request);
            }
        };
        server = new KubernetesMockServer(new Context(), new MockWebServer(), new HashMap<>(), api, false);
        server.init(InetAddress.getLoopbackAddress(), 0);
        client = server.createClient((KubernetesClientBuilder builder) -> builder.withKubernetesSerialization(
                new KubernetesSerialization(new ObjectMapper().registerModule(TolerantReading.module()), true)));
        restartOperator("runtime:1");
    }

    void restartOperator(String image) {
        restartOperator(image, PLANNER);
    }

    void restartOperator(String image, Planner planner) {
        if (controllers != null) {
            controllers.close();
        }
        controllers = new Controllers(
                client, new Settings("pumphouse-system", image, "full-" + image, "Never", true), planner, this::report);
        controllers.start();
    }

    String metrics() {
        return new String(controllers.scrapes().text(), UTF_8);
    }

    private RuntimeReport report(Pod pod, String token) throws IOException {
        polls.incrementAndGet();
        PlanFiles.Delivered delivered = delivered(pod.getMetadata().getLabels().get("pumphouse.io/runtime"));
        return new RuntimeReport(
                delivered.hash(),
                mark,
                delivered
                        .plan()
                        .members()
                        .map(member -> new MemberReport(
                                member.id(),
                                member.running() ? Phase.RUNNING : Phase.STOPPED,
                                null,
                                new MemberReport.Counts(7, 7, 0, 0, 0),
                                Delivery.EXACTLY_ONCE,
                                0L,
                                null,
                                null,
                                null))
                        .toList());
    }

    PlanFiles.Delivered delivered(String runtime) throws IOException {
        Path volume = Files.createTempDirectory("plan");
        Path shard = volume.resolve(PlanFiles.shardName(0));
        try {
            Files.write(
                    shard,
                    SecretData.bytes(
                                    get(
                                            Secret.class,
                                            names(runtime).planShard(0).name()),
                                    PlanFiles.shardName(0))
                            .orElseThrow());
            return PlanFiles.read(volume).orElseThrow();
        } finally {
            Files.deleteIfExists(shard);
            Files.delete(volume);
        }
    }

    /** Does what the StatefulSet controller and the kubelet would. */
    void replacePod(String runtime) {
        replacePod(statefulSet(runtime), 0);
    }

    void replacePod(StatefulSet set, int index) {
        Pod pod = new PodBuilder()
                .withMetadata(new ObjectMetaBuilder(set.getSpec().getTemplate().getMetadata())
                        .withNamespace(NAMESPACE)
                        .withName(set.getMetadata().getName() + "-" + index)
                        .withOwnerReferences(Ownership.collectedWith(set))
                        .build())
                .withNewStatus()
                .withPodIP("127.0.0.1")
                .addNewContainerStatus()
                .withName("runtime")
                .withReady(true)
                .withContainerID(UUID.randomUUID().toString())
                .withNewState()
                .withNewRunning()
                .endRunning()
                .endState()
                .endContainerStatus()
                .endStatus()
                .build();
        client.resource(pod).delete();
        client.resource(pod).create();
    }

    StatefulSet statefulSet(String runtime) {
        return get(StatefulSet.class, names(runtime).statefulSet().name());
    }

    <T extends HasMetadata> T get(Class<T> type, String name) {
        return client.resources(type).inNamespace(NAMESPACE).withName(name).require();
    }

    void create(String manifests) {
        client.resourceList(manifests).inNamespace(NAMESPACE).create();
    }

    void patchPump(String name, String field, Object value) {
        patch(Pump.class, name, field, value);
    }

    void patch(Class<? extends CustomResource<?, ?>> kind, String name, String field, Object value) {
        client.genericKubernetesResources(CustomResourceDefinitionContext.fromCustomResourceType(kind))
                .inNamespace(NAMESPACE)
                .withName(name)
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        new String(Json.write(Map.of("spec", Map.of(field, value))), UTF_8));
    }

    private static ChildNames names(String runtime) {
        return new ChildNames(new QualifiedName(NAMESPACE, runtime));
    }

    @Override
    public void close() {
        controllers.close();
        client.close();
        server.destroy();
    }
}
