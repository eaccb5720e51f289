package io.pumphouse.operator.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.operator.cluster.Refusal;
import io.pumphouse.operator.cluster.Watches;
import io.pumphouse.planner.admission.Admission;
import io.pumphouse.planner.admission.Answer;
import io.pumphouse.planner.api.Namespaces;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of the webhook, put together. */
final class Webhook implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);

    private final KubernetesClient client;
    private final Vertx vertx;
    private final int port;
    private final Namespaces namespaces;
    private final Watches watches;
    private final Reviewer reviewer;
    private final Registration registration;
    private volatile @Nullable ReviewServer server;
    private String lastTrouble = "";

    /** @param configuration the name of the ValidatingWebhookConfiguration */
    Webhook(KubernetesClient client, Vertx vertx, int port, String home, String configuration, Namespaces namespaces) {
        this.client = client;
        this.vertx = vertx;
        this.port = port;
        this.namespaces = namespaces;
        watches = new Watches(client);
        reviewer = new Reviewer(
                new Admission(Catalog.bundled(), namespaces), new StoredResources(client, watches, namespaces));
        registration = new Registration(client, home, configuration);
    }

    /** Returns once the caches are full and the parser is loaded, which would take much of the first review's time. */
    void prepare() {
        watches.start();
        String rehearsal = """
                {"request": {"dryRun": true, "object": {"kind": "Pump", "metadata": {"namespace": "%s", "name": "a"},
                  "spec": {"sql": "INSERT INTO a SELECT STREAM b FROM c WHERE b >"}}}}""".formatted(namespaces.listed().stream().findAny().orElse("default"));
        answer(rehearsal.getBytes(UTF_8), Duration.ofSeconds(30)).join();
    }

    /** Serves the current certificate, and has the API server trust it. What fails is tried again at the next call. */
    void maintain(Instant now) {
        try {
            Credentials credentials = registration.credentials(now);
            ReviewServer listening = server;
            if (listening == null) {
                listening = new ReviewServer(vertx, port, credentials, this::answer);
                server = listening;
            }
            registration.publish(credentials);
            listening.use(credentials);
            lastTrouble = "";
        } catch (RuntimeException e) {
            String trouble = e instanceof KubernetesClientException refused
                    ? Refusal.describe(refused)
                    : Throwables.getRootCause(e).toString();
            if (!trouble.equals(lastTrouble)) {
                LOG.warn("The webhook may not be called, so errors may show only in status: {}", trouble);
            }
            lastTrouble = trouble;
        }
    }

    private CompletableFuture<String> answer(byte[] body, Duration patience) {
        ReviewJson review = new ReviewJson(client.getKubernetesSerialization(), body);
        return review.write()
                .filter(write -> namespaces.includes(write.id().namespace()))
                .map(write -> reviewer.review(write, patience))
                .orElseGet(() -> CompletableFuture.completedFuture(Answer.allowing(List.of())))
                .thenApply(review::reply);
    }

    int port() {
        return Objects.requireNonNull(server).port();
    }

    boolean isWatching() {
        return watches.isRunning();
    }

    @Override
    public void close() {
        ReviewServer listening = server;
        if (listening != null) {
            listening.close();
        }
        reviewer.close();
        watches.close();
    }
}
