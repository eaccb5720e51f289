package io.pumphouse.operator.webhook;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.planner.api.Namespaces;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the webhook from start to shutdown, unless it is turned off, whether or not this replica leads. */
@Singleton
final class WebhookLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookLifecycle.class);
    private static final int PORT = 8443;
    /** The operator may read its configuration and not watch it. A replaced one is out of use for this long. */
    private static final long MAINTAINED_EVERY_SECONDS = 5;

    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "webhook"));
    private final @Nullable Webhook webhook;
    private volatile boolean started;

    WebhookLifecycle(
            KubernetesClient client,
            Vertx vertx,
            Namespaces watched,
            @ConfigProperty(name = "pumphouse.webhook-configuration") Optional<String> configuration) {
        webhook = configuration
                .map(name -> new Webhook(client, vertx, PORT, client.getNamespace(), name, watched))
                .orElse(null);
    }

    void start(@Observes StartupEvent event) {
        if (webhook != null) {
            thread.execute(() -> run(webhook));
        }
    }

    private void run(Webhook webhook) {
        try {
            webhook.prepare();
            webhook.maintain(Instant.now());
            Future<?> unused = thread.scheduleWithFixedDelay(
                    () -> webhook.maintain(Instant.now()),
                    MAINTAINED_EVERY_SECONDS,
                    MAINTAINED_EVERY_SECONDS,
                    TimeUnit.SECONDS);
        } catch (RuntimeException e) {
            LOG.error(
                    "The webhook cannot watch the cluster; check that the CRDs and the operator's roles are installed",
                    e);
        }
        started = true;
    }

    void stop(@Observes ShutdownEvent event) {
        thread.shutdownNow();
        if (webhook != null) {
            webhook.close();
        }
    }

    /** Once a rollout has ended, applying is checked. A webhook that cannot be registered holds up no rollout. */
    @Produces
    @Singleton
    @Readiness
    HealthCheck hasTriedToServe() {
        return () -> HealthCheckResponse.named("webhook")
                .status(webhook == null || started)
                .build();
    }

    @Produces
    @Singleton
    @Liveness
    HealthCheck isWatching() {
        return () -> HealthCheckResponse.named("webhook-watching")
                .status(webhook == null || !started || webhook.isWatching())
                .build();
    }
}
