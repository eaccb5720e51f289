package io.pumphouse.operator.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import io.pumphouse.crds.Pump;
import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.ResourceKind;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Calls the webhook as the API server does, by what the configuration says. Watches hear of nothing after their list. */
class WebhookTest {
    private static final Vertx VERTX = Vertx.vertx();
    private static final String CONFIGURATION = """
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingWebhookConfiguration
            metadata: {name: pumphouse}
            webhooks:
              - {name: ours, clientConfig: {service: {name: pumphouse-webhook, namespace: ops}}}
              - {name: theirs, clientConfig: {service: {name: pumphouse-webhook, namespace: other}}}
            """;

    private final KubernetesSerialization json =
            new KubernetesSerialization(new ObjectMapper().registerModule(TolerantReading.module()), true);
    private final List<String> writes = new CopyOnWriteArrayList<>();
    private final List<Webhook> replicas = new ArrayList<>();
    private final KubernetesMockServer server;
    private final KubernetesClient client;
    private volatile boolean listsHang;

    WebhookTest() {
        KubernetesCrudDispatcher api = new KubernetesCrudDispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                if (!request.getMethod().equals("GET")) {
                    writes.add(request.getMethod() + " " + request.getPath());
                }
                if (listsHang && request.getPath().contains("fieldSelector")) {
                    return new MockResponse().setResponseCode(503);
                }
                return super.dispatch(request);
            }

            @Override
            public MockResponse handleWatch(String path) {
                return super.handleWatch("/api/v1/namespaces/silent/pods?watch=true");
            }
        };
        server = new KubernetesMockServer(new Context(), new MockWebServer(), new HashMap<>(), api, false);
        server.init(InetAddress.getLoopbackAddress(), 0);
        client = server.createClient((KubernetesClientBuilder builder) -> builder.withKubernetesSerialization(json));
        client.resource(CONFIGURATION).create();
    }

    @AfterEach
    void stop() {
        replicas.forEach(Webhook::close);
        client.close();
        server.destroy();
    }

    @AfterAll
    static void stopVertx() {
        VERTX.close();
    }

    private Webhook replica(Instant now) {
        Webhook webhook = new Webhook(client, VERTX, 0, "ops", "pumphouse", Namespaces.parse("shop"));
        replicas.add(webhook);
        webhook.prepare();
        webhook.maintain(now);
        return webhook;
    }

    private WebhookClientConfig registered(int index) {
        return client.resources(ValidatingWebhookConfiguration.class)
                .withName("pumphouse")
                .require()
                .getWebhooks()
                .get(index)
                .getClientConfig();
    }

    private record Reply(int status, String body) {}

    private Reply post(Webhook webhook, String path, String body) {
        Buffer trusted = Buffer.buffer(Base64.getDecoder().decode(registered(0).getCaBundle()));
        HttpClient https = VERTX.createHttpClient(
                new HttpClientOptions().setSsl(true).setTrustOptions(new PemTrustOptions().addCertValue(trusted)));
        try {
            return https.request(new RequestOptions()
                            .setMethod(HttpMethod.POST)
                            .setServer(SocketAddress.inetSocketAddress(webhook.port(), "127.0.0.1"))
                            .setHost("pumphouse-webhook.ops.svc")
                            .setPort(443)
                            .setURI(path))
                    .compose(request -> request.send(body)
                            .compose(response ->
                                    response.body().map(text -> new Reply(response.statusCode(), text.toString()))))
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } finally {
            https.close();
        }
    }

    private JsonNode review(Webhook webhook, String timeout, Map<String, Object> request) {
        Map<String, Object> whole = new HashMap<>(request);
        whole.put("uid", "u1");
        Reply reply = post(
                webhook,
                registered(0).getService().getPath() + "?timeout=" + timeout,
                json.asJson(Map.of("request", whole)));
        assertThat(reply.status()).isEqualTo(200);
        JsonNode response = json.unmarshal(reply.body(), JsonNode.class).path("response");
        assertThat(response.path("uid").asText()).isEqualTo("u1");
        return response;
    }

    /** Gives the refusal, or else stores the resource and gives the warnings. */
    private String create(Webhook webhook, Map<String, Object> resource) {
        JsonNode response = review(webhook, "30s", Map.of("object", resource));
        if (!response.path("allowed").asBoolean()) {
            return "refused: " + response.at("/status/message").asText();
        }
        client.resource(json.convertValue(
                        resource, StoredResources.type(ResourceKind.of((String) resource.get("kind")))))
                .create();
        return response.path("warnings").toString();
    }

    private static Map<String, Object> resource(String kind, String name, Map<String, Object> spec) {
        return Map.of(
                "apiVersion",
                "pumphouse.io/v1alpha1",
                "kind",
                kind,
                "metadata",
                Map.of("namespace", "shop", "name", name),
                "spec",
                spec);
    }

    private static Map<String, Object> pump(String name, String from, String into) {
        return resource("Pump", name, Map.of("sql", "INSERT INTO " + into + " SELECT STREAM * FROM " + from));
    }

    @Test
    void judgesByWhatIsStoredThoughTheWatchesLag() {
        Webhook webhook = replica(Instant.now());
        assertThat(create(webhook, pump("there", "a", "b"))).contains("Pump there: ", "shop/b does not exist");
        create(webhook, resource("ForeignStream", "a", Map.of("columns", "id INTEGER")));
        create(webhook, resource("ForeignStream", "b", Map.of("columns", "id INTEGER")));
        assertThat(create(webhook, pump("back", "b", "a")))
                .contains("refused: Pump back: ", "Pump shop/back -> shop/a -> Pump shop/there -> shop/b");

        Webhook later = replica(Instant.now());
        client.resources(Pump.class).inNamespace("shop").withName("there").delete();
        assertThat(create(later, pump("back", "b", "a"))).isEmpty();
    }

    @Test
    void letsThroughWhatItMustNotOrCannotJudgeAndAnswersOnlyTheApiServer() {
        Webhook webhook = replica(Instant.now());
        Map<String, Object> bad = resource("Pump", "bad", Map.of("sql", "INSERT \u001b[2J"));
        assertThat(create(webhook, bad)).startsWith("refused").doesNotContain("\u001b");
        Map<String, Object> elsewhere = new HashMap<>(bad);
        elsewhere.put("metadata", Map.of("namespace", "unwatched", "name", "bad"));
        writes.clear();
        for (Map<String, Object> request : List.<Map<String, Object>>of(
                Map.of("oldObject", bad),
                Map.of("object", bad, "oldObject", bad),
                Map.of("object", bad, "subResource", "status"),
                Map.of("object", resource("Pump", "odd", Map.of("epoch", "no number"))),
                Map.of("object", elsewhere))) {
            assertThat(review(webhook, "30s", request).path("allowed").asBoolean())
                    .as("%s", request)
                    .isTrue();
        }
        assertThat(writes).isEmpty();

        String request = json.asJson(Map.of("request", Map.of("object", bad)));
        String path = registered(0).getService().getPath();
        assertThat(post(webhook, "/validate", request)).isEqualTo(new Reply(404, ""));
        assertThat(post(webhook, path, "{").status()).isEqualTo(500);
        assertThat(post(webhook, path, " ".repeat(ReviewServer.LARGEST_REQUEST + 1))
                        .status())
                .isEqualTo(413);

        create(webhook, resource("ForeignStream", "a", Map.of("columns", "id INTEGER")));
        create(webhook, resource("ForeignStream", "b", Map.of("columns", "id INTEGER")));
        create(webhook, pump("there", "a", "b"));
        // A cycle is refused only once the API server has confirmed its members.
        listsHang = true;
        JsonNode late = review(webhook, "1s", Map.of("object", pump("back", "b", "a")));
        assertThat(late.path("allowed").asBoolean()).isTrue();
        assertThat(late.path("warnings").toString()).contains("could not check");
    }

    @Test
    void replicasShareOneCertificateThroughRenewalDamageAndAReplacedConfiguration() {
        Instant now = Instant.now();
        Instant longAgo =
                now.minus(Credentials.LIFE).plus(Credentials.RENEWED_WITH).minusSeconds(60);
        Webhook first = replica(longAgo);
        String old = registered(0).getCaBundle();
        writes.clear();
        Webhook second = replica(longAgo);
        first.maintain(longAgo);
        assertThat(writes).isEmpty();
        assertThat(registered(1).getCaBundle()).isNull();

        first.maintain(now);
        assertThat(registered(0).getCaBundle()).isNotEqualTo(old);
        assertAllAnswer();
        writes.clear();
        second.maintain(now);
        assertThat(writes).isEmpty();

        client.resource(CONFIGURATION).delete();
        first.maintain(now);
        client.resource(CONFIGURATION).create();
        second.maintain(now);
        assertAllAnswer();

        Secret secret = client.secrets()
                .inNamespace("ops")
                .withName("pumphouse-webhook-tls")
                .require();
        secret.getData().put("tls.crt", Base64.getEncoder().encodeToString("damaged".getBytes(UTF_8)));
        client.resource(secret).update();
        replicas.forEach(replica -> replica.maintain(now));
        assertAllAnswer();

        client.resource(secret).delete();
        replicas.forEach(replica -> replica.maintain(now));
        assertAllAnswer();
    }

    private void assertAllAnswer() {
        replicas.forEach(replica -> assertThat(create(replica, resource("Pump", "bad", Map.of("sql", "x"))))
                .startsWith("refused"));
    }
}
