package io.pumphouse.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.operator.metrics.OperatorMetrics;
import io.pumphouse.operator.metrics.Scrapes;
import io.pumphouse.operator.rollout.HttpReports;
import io.pumphouse.operator.workload.Settings;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.PlanningMode;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the controllers while this pod holds the lease. The SDK's own election is not used: it keeps the lease at shutdown,
 * and every upgrade would then wait for it to expire.
 */
@Singleton
final class Leadership {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

    private final KubernetesClient client;
    private final String pod;
    private final Controllers controllers;
    private @Nullable CompletableFuture<?> election;
    private volatile boolean stopping;
    private volatile boolean leading;

    Leadership(
            KubernetesClient client,
            @ConfigProperty(name = "pumphouse.pod") String pod,
            @ConfigProperty(name = "pumphouse.runtime-image") String image,
            @ConfigProperty(name = "pumphouse.full-runtime-image") String fullImage,
            @ConfigProperty(name = "pumphouse.runtime-pull-policy") String pullPolicy,
            @ConfigProperty(name = "pumphouse.json-logs") boolean jsonLogs,
            Namespaces watched) {
        this.client = client;
        this.pod = pod;
        controllers = new Controllers(
                client,
                new Settings(client.getNamespace(), image, fullImage, pullPolicy, jsonLogs),
                new Planner(Catalog.bundled(), PlanningMode.CLUSTER, watched),
                new HttpReports());
    }

    void stand(@Observes StartupEvent event) {
        election = client.leaderElector()
                .withConfig(new LeaderElectionConfigBuilder()
                        .withName("pumphouse-operator")
                        .withLock(new LeaseLock(client.getNamespace(), "pumphouse-operator", pod))
                        .withLeaseDuration(Duration.ofSeconds(30))
                        .withRenewDeadline(Duration.ofSeconds(20))
                        .withRetryPeriod(Duration.ofSeconds(2))
                        .withReleaseOnCancel(true)
                        .withLeaderCallbacks(new LeaderCallbacks(
                                () -> new Thread(this::lead, "start").start(),
                                this::lost,
                                leader -> LOG.info("The leader is {}", leader)))
                        .build())
                .build()
                .start();
    }

    private void lead() {
        Thread.currentThread().setContextClassLoader(Leadership.class.getClassLoader());
        try {
            controllers.start();
            leading = true;
            OperatorMetrics.LEADER.set(1);
        } catch (RuntimeException e) {
            LOG.error("Cannot watch the cluster; check that the CRDs and the operator's roles are installed", e);
            Quarkus.asyncExit(1);
        }
    }

    private void lost() {
        if (!stopping) {
            LOG.error("The lease was lost");
            // Another operator may be writing already, so there is no time to shut down in order.
            Runtime.getRuntime().halt(1);
        }
    }

    void resign(@Observes ShutdownEvent event) {
        stopping = true;
        controllers.close();
        if (election != null) {
            election.cancel(true);
        }
    }

    Scrapes scrapes() {
        return controllers.scrapes();
    }

    boolean isAlive() {
        return !leading || controllers.isWatching();
    }

    /** One that stands by is ready, or no rolling update could finish. */
    boolean isReady() {
        return !leading || controllers.isPlanning();
    }
}
