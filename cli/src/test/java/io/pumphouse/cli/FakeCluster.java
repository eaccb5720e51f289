package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Verdict;
import io.pumphouse.planner.api.Verdict.Standing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A few paths of an API server, with the real planner for an operator. It has no pods. */
final class FakeCluster implements AutoCloseable {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Pattern PATH =
            Pattern.compile("/(?:api/v1|apis/[^/]+/[^/]+)(?:/namespaces/([^/]+))?/([a-z]+)(?:/(.+))?");

    /** Plural names of the kinds that may not be read. */
    final Set<String> forbidden = ConcurrentHashMap.newKeySet();

    final List<String> patched = new CopyOnWriteArrayList<>();

    /** By name, what is laid over a member's status, as a pod's report would be. */
    final Map<String, Map<String, Object>> reported = new ConcurrentHashMap<>();

    private final Map<String, HasMetadata> objects = new TreeMap<>();
    private final Planner planner = new Planner(Catalog.bundled(), PlanningMode.OFFLINE);
    private final HttpServer server;
    private final Path kubeconfig;
    private Accepted accepted = Accepted.NONE;
    private Outcome outcome;

    FakeCluster(Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        kubeconfig = Files.writeString(
                folder.resolve("config"), """
                current-context: a
                clusters: [{name: here, cluster: {server: "http://localhost:%d"}}]
                contexts: [{name: a, context: {cluster: here, namespace: shop}}]
                """.formatted(server.getAddress().getPort()));
    }

    static String complete(String manifests) {
        return manifests
                .replaceAll("(?m)^kind: (Foreign|Pump|SinkWriter)", "apiVersion: pumphouse.io/v1alpha1\n$0")
                .replaceAll("(?m)^kind: (Secret|ConfigMap)", "apiVersion: v1\n$0");
    }

    synchronized FakeCluster apply(String manifests) {
        Manifests read = Manifests.read(
                List.of(Path.of("-")),
                new ByteArrayInputStream(complete(manifests).getBytes(UTF_8)),
                "shop",
                false);
        assertThat(read.isWellFormed()).isTrue();
        Resources resources = read.resources();
        Stream.of(resources.declared(), resources.configMaps(), resources.secrets())
                .<HasMetadata>flatMap(some -> some.values().stream())
                .forEach(object -> objects.put(object.getPlural() + "/" + Resources.nameOf(object), object));
        plan();
        return this;
    }

    Invocation run(Object... args) {
        return runWith("", args);
    }

    Invocation runWith(String input, Object... args) {
        return Invocation.withInput(
                complete(input),
                Stream.concat(Stream.of(args), Stream.of("--kubeconfig", kubeconfig))
                        .toArray());
    }

    private void plan() {
        outcome = planner.plan(Resources.of(objects.values()), accepted, Instant.now());
        accepted = outcome.accepted();
    }

    private synchronized void answer(HttpExchange exchange) throws IOException {
        Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
        assertThat(path.matches()).isTrue();
        String kind = path.group(2);
        String key = kind + "/" + path.group(1) + "/" + path.group(3);
        if (forbidden.contains(kind)) {
            send(
                    exchange,
                    403,
                    Map.of("apiVersion", "v1", "kind", "Status", "code", 403, "message", kind + " is forbidden"));
        } else if (path.group(3) == null) {
            String selector =
                    Objects.toString(exchange.getRequestURI().getQuery(), "").replace("labelSelector=", "");
            send(
                    exchange,
                    200,
                    Map.of(
                            "items",
                            objects.entrySet().stream()
                                    .filter(entry -> entry.getKey()
                                            .startsWith(
                                                    kind + "/" + (path.group(1) == null ? "" : path.group(1) + "/")))
                                    .map(Map.Entry::getValue)
                                    .filter(object -> object.getMetadata()
                                            .getLabels()
                                            .toString()
                                            .contains(selector))
                                    .map(this::shown)
                                    .toList()));
        } else if (!objects.containsKey(key)) {
            send(exchange, 404, Map.of());
        } else {
            if (exchange.getRequestMethod().equals("PATCH")) {
                ObjectNode object = JSON.convertValue(objects.get(key), ObjectNode.class);
                object.withObjectProperty("spec")
                        .setAll(JSON.unmarshal(exchange.getRequestBody(), ObjectNode.class)
                                .withObjectProperty("spec"));
                objects.put(key, JSON.convertValue(object, objects.get(key).getClass()));
                patched.add(path.group(3));
                plan();
            }
            send(exchange, 200, shown(objects.get(key)));
        }
    }

    private ObjectNode shown(HasMetadata object) {
        ObjectNode json = JSON.convertValue(object, ObjectNode.class);
        if (object instanceof CustomResource) {
            json.set("status", JSON.convertValue(status(ResourceId.of(object)), ObjectNode.class));
        }
        return json;
    }

    private Map<String, Object> status(ResourceId id) {
        Verdict verdict = outcome.verdicts().get(id);
        Verdict.Member member = verdict.member();
        Map<String, Object> status = new HashMap<>(Map.of(
                "observedGeneration", 1,
                "phase",
                        verdict.standing() == Standing.INVALID
                                ? "Invalid"
                                : member == null
                                        ? "Ready"
                                        : member.running() ? "Running" : member.started() ? "Waiting" : "Stopped",
                "message",
                        Stream.concat(
                                        Stream.of(verdict.message()),
                                        verdict.warnings().stream().map(Problem::describe))
                                .collect(Collectors.joining()),
                "options", verdict.options(),
                "conditions",
                        List.of(Map.of(
                                "type",
                                "Ready",
                                "status",
                                verdict.standing() == Standing.VALID ? "True" : "False",
                                "reason",
                                verdict.reason().toString()))));
        if (member != null) {
            status.putAll(Map.of("from", String.join(",", member.from()), "into", member.into(), "runtime", "default"));
            if (accepted.members().get(id).hasRun()) {
                status.putAll(Map.of("rowsIn", 5, "rows", 5));
            }
            status.putAll(reported.getOrDefault(id.name().name(), Map.of()));
        }
        return status;
    }

    private static void send(HttpExchange exchange, int code, Object body) throws IOException {
        try (exchange) {
            byte[] bytes = JSON.asJson(body).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(code, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
