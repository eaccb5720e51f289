package io.pumphouse.operator.planning;

import com.google.common.base.Throwables;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.prometheus.metrics.core.datapoints.Timer;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.Refusal;
import io.pumphouse.operator.metrics.OperatorMetrics;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that plans. A burst of changes, such as a {@code kubectl apply}, is planned once. */
public final class PlanningLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PlanningLoop.class);
    private static final Duration QUIET = Duration.ofMillis(50);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofSeconds(5);

    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "planning"));
    private final Planning planning;
    private final List<Supplier<Stream<? extends CustomResource<?, ?>>>> caches = new CopyOnWriteArrayList<>();
    private final List<Consumer<Set<ResourceId>>> listeners = new CopyOnWriteArrayList<>();
    private volatile Planned latest = Planned.NOTHING;
    private volatile boolean failing;

    private boolean running;
    private @Nullable Instant waitingSince;
    private @Nullable ScheduledFuture<?> next;

    public PlanningLoop(Cluster cluster, Planning planning) {
        this.planning = planning;
        cluster.referencedSecrets().onChange(this::request);
        cluster.referencedConfigMaps().onChange(this::request);
        cluster.secrets().watch().onChange(secret -> {
            boolean stored = Ownership.madeFor(secret).equals(Optional.of(AcceptedStore.MADE_FOR));
            if (stored
                    && cluster.secrets().watch().find(Resources.nameOf(secret)).isEmpty()) {
                request();
            }
        });
    }

    /** Adds the resources of one kind to what is planned. */
    public void include(Supplier<Stream<? extends CustomResource<?, ?>>> cache) {
        caches.add(cache);
    }

    public Stream<CustomResource<?, ?>> resources() {
        return caches.stream().flatMap(Supplier::get);
    }

    /** The listener hears of the resources for which a planning has news. */
    public void onPlanned(Consumer<Set<ResourceId>> listener) {
        listeners.add(listener);
    }

    /** Call it once every cache is full: a resource that is merely not listed yet would be taken as deleted. */
    public synchronized void start() {
        running = true;
        request();
    }

    public Planned latest() {
        return latest;
    }

    public boolean isFailing() {
        return failing;
    }

    public synchronized void request() {
        Instant now = Instant.now();
        if (waitingSince == null) {
            waitingSince = now;
        }
        planAt(Collections.min(List.of(now.plus(QUIET), waitingSince.plus(LONGEST_WAIT))));
    }

    private synchronized void planAt(Instant time) {
        if (next != null) {
            next.cancel(false);
        }
        if (running) {
            next = thread.schedule(
                    this::plan, Duration.between(Instant.now(), time).toMillis() + 1, TimeUnit.MILLISECONDS);
        }
    }

    private void plan() {
        synchronized (this) {
            waitingSince = null;
        }
        Optional<Instant> again;
        try (Timer timer = OperatorMetrics.PLANNING.startTimer()) {
            Planning.Round round = planning.plan(resources().toList(), latest);
            Set<ResourceId> changed = round.planned().changedSince(latest);
            latest = round.planned();
            failing = false;
            listeners.forEach(listener -> listener.accept(changed));
            again = round.again();
        } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
            failing = true;
            OperatorMetrics.PLANNING_FAILURES.inc();
            LOG.error(
                    "Planning failed; what runs keeps running. {}",
                    planning.mask().apply(Throwables.getStackTraceAsString(e)));
            again = Optional.of(Instant.now().plus(RETRY));
        }
        synchronized (this) {
            if (waitingSince == null) {
                again.ifPresent(this::planAt);
            }
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            running = false;
        }
        thread.shutdownNow();
        try {
            planning.end();
        } catch (KubernetesClientException e) {
            LOG.warn("The accepted specs stay in a form that an older operator cannot read: {}", Refusal.describe(e));
        }
    }
}
