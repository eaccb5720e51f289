package io.pumphouse.operator;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.ResolvedControllerConfiguration;
import io.javaoperatorsdk.operator.api.config.informer.InformerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Constants;
import io.javaoperatorsdk.operator.processing.event.rate.LinearRateLimiter;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.model.MemberId;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.metrics.Scrapes;
import io.pumphouse.operator.planning.AcceptedStore;
import io.pumphouse.operator.planning.Planning;
import io.pumphouse.operator.planning.PlanningLoop;
import io.pumphouse.operator.reconcile.DefinitionReconciler;
import io.pumphouse.operator.reconcile.MemberReconciler;
import io.pumphouse.operator.reconcile.PlannedReconciler;
import io.pumphouse.operator.reconcile.RuntimeReconciler;
import io.pumphouse.operator.rollout.Reports;
import io.pumphouse.operator.rollout.Rollouts;
import io.pumphouse.operator.status.StatusWriter;
import io.pumphouse.operator.workload.Settings;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Namespaces;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/** Everything that the leading operator runs. */
final class Controllers implements AutoCloseable {
    private static final int THREADS = 16;

    private final Namespaces watched;
    private final Cluster cluster;
    private final PlanningLoop loop;
    private final Operator operator;
    private final Scrapes scrapes;
    private volatile boolean started;

    Controllers(KubernetesClient client, Settings settings, Planner planner, Reports reports) {
        watched = planner.namespaces();
        cluster = new Cluster(client, settings.namespace(), watched);
        loop = new PlanningLoop(
                cluster, new Planning(cluster, planner, new AcceptedStore(cluster.secrets(), settings.namespace())));
        scrapes = new Scrapes(() -> started ? loop.resources() : Stream.empty());
        operator = new Operator(configuration -> configuration
                .withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withConcurrentReconciliationThreads(THREADS));
        Rollouts rollouts = new Rollouts(cluster, settings, reports);
        StatusWriter statuses = new StatusWriter(client);
        register(new DefinitionReconciler<>(ForeignServer.class, loop, statuses));
        register(new DefinitionReconciler<>(ForeignStream.class, loop, statuses));
        register(new MemberReconciler<>(Pump.class, MemberId.Kind.PUMP, loop, rollouts, statuses));
        register(new MemberReconciler<>(SinkWriter.class, MemberId.Kind.WRITER, loop, rollouts, statuses));
        register(new RuntimeReconciler(cluster, loop, rollouts, statuses));
    }

    /** Configured by hand, since the SDK reads a kind from a reconciler's class, and here one class serves two. */
    private <R extends CustomResource<?, ?>> void register(PlannedReconciler<R> reconciler) {
        operator.register(
                reconciler,
                new ResolvedControllerConfiguration<>(
                        HasMetadata.getPlural(reconciler.type()),
                        false,
                        reconciler.getClass().getName(),
                        new GenericRetry().setMaxAttempts(-1).setMaxInterval(30_000),
                        LinearRateLimiter.deactivatedRateLimiter(),
                        Duration.ofMinutes(10),
                        null,
                        Map.of(),
                        "pumphouse",
                        operator.getConfigurationService(),
                        InformerConfiguration.builder(reconciler.type())
                                .withNamespaces(watched.isAll() ? Constants.WATCH_ALL_NAMESPACE_SET : watched.listed())
                                .buildForController(),
                        false,
                        null));
    }

    void start() {
        cluster.start();
        operator.start();
        loop.start();
        started = true;
    }

    /** Until it has started, they tell of no resource. */
    Scrapes scrapes() {
        return scrapes;
    }

    /** False once a watch has ended for good, which only a restart mends. */
    boolean isWatching() {
        return cluster.isRunning();
    }

    boolean isPlanning() {
        return !loop.isFailing() && operator.getRuntimeInfo().allEventSourcesAreHealthy();
    }

    @Override
    public void close() {
        loop.close();
        operator.stop();
        cluster.close();
    }
}
