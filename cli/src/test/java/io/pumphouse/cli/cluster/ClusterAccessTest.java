package io.pumphouse.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Up to the port-forward, against a server that answers a few paths as an API server would. */
class ClusterAccessTest {
    private static final Map<String, String> OBJECTS = Map.of(
            "/apis/pumphouse.io/v1alpha1/namespaces/shop/sinkwriters/send", """
            {"apiVersion": "pumphouse.io/v1alpha1", "kind": "SinkWriter", "metadata": {"name": "send"},
             "status": {"runtime": "infra/big"}}""", "/api/v1/namespaces/infra/pods", """
            {"apiVersion": "v1", "kind": "PodList", "items": [{"apiVersion": "v1", "kind": "Pod",
             "metadata": {"name": "a", "annotations": {"pumphouse.io/made-for": "PumpRuntime infra/small"}},
             "status": {"phase": "Running"}}]}""");

    private HttpServer server;
    private Path kubeconfig;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String object = OBJECTS.get(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(object == null ? 404 : 200, 0);
            exchange.getResponseBody()
                    .write(Objects.requireNonNullElse(object, "{}").getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        kubeconfig = Files.writeString(
                folder.resolve("config"), """
                apiVersion: v1
                kind: Config
                current-context: a
                clusters: [{name: here, cluster: {server: "http://localhost:%d"}}]
                contexts: [{name: a, context: {cluster: here}}, {name: b, context: {cluster: here, namespace: shop}}]
                """.formatted(server.getAddress().getPort()));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void followsTheContextToTheWriterAndItsRuntime() {
        assertThatThrownBy(() -> new ClusterAccess(Kubeconfig.of(kubeconfig, "b")).open(Target.parse("send"), null))
                .hasMessageStartingWith("PumpRuntime infra/big has no running pod");
        assertThatThrownBy(() -> new ClusterAccess(Kubeconfig.of(kubeconfig, null)).open(Target.parse("send"), null))
                .hasMessageStartingWith("there is no Pump or SinkWriter send in namespace default");
    }

    @Test
    void neverFallsBackToAnotherContext() {
        assertThatThrownBy(() -> new ClusterAccess(Kubeconfig.of(kubeconfig, "c")).open(Target.parse("send"), "shop"))
                .hasMessageStartingWith("the kubeconfig has no context c");
    }

    @Test
    void flagsOverrideTheContext() throws IOException {
        Files.writeString(kubeconfig, """
                current-context: a
                clusters: [{name: one, cluster: {server: "https://localhost:1"}}, {name: two, cluster: {server: "https://localhost:2"}}]
                users: [{name: ann, user: {token: A}}, {name: bob, user: {token: B}}]
                contexts: [{name: a, context: {cluster: one, user: ann}}]
                """);
        Config config =
                new Kubeconfig(kubeconfig, null, "two", "bob", "dev", List.of("team"), Duration.ofSeconds(3)).load();
        assertThat(config.getMasterUrl()).startsWith("https://localhost:2");
        assertThat(config.getAutoOAuthToken()).isEqualTo("B");
        assertThat(config.getImpersonateUsername()).isEqualTo("dev");
        assertThat(config.getImpersonateGroups()).containsExactly("team");
        assertThat(config.getRequestTimeout()).isEqualTo(3000);
        assertThatThrownBy(new Kubeconfig(kubeconfig, null, "three", null, null, List.of(), null)::load)
                .hasMessageStartingWith("the kubeconfig has no cluster three");
    }
}
