package io.pumphouse.operator.reconcile;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.javaoperatorsdk.operator.api.config.Utils;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.operator.planning.Planned;
import io.pumphouse.operator.planning.PlanningLoop;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.MDC;

/** Feeds the resources of one kind to the planning loop, and acts on each once it has been planned. */
public abstract class PlannedReconciler<R extends CustomResource<?, ?>> implements Reconciler<R> {
    static {
        // The SDK's own log fields are erased whenever one reconciler wakes another, and its events' stay behind.
        System.setProperty(Utils.USE_MDC_ENV_KEY, "false");
    }

    private final Class<R> type;
    private final PlanningLoop loop;
    private final Changes changes = new Changes();

    PlannedReconciler(Class<R> type, PlanningLoop loop) {
        this.type = type;
        this.loop = loop;
    }

    /** Gives the time after which to look again though nothing has happened. */
    abstract Optional<Duration> act(R resource, Verdict verdict, Planned planned) throws InterruptedException;

    void deleted(QualifiedName name) {}

    public final Class<R> type() {
        return type;
    }

    final void wake(QualifiedName name) {
        changes.propagateEvent(new ResourceID(name.name(), name.namespace()));
    }

    @Override
    public final UpdateControl<R> reconcile(R resource, Context<R> context) throws InterruptedException {
        UpdateControl<R> control = UpdateControl.noUpdate();
        Planned planned = loop.latest();
        Optional<Verdict> verdict = planned.verdict(resource);
        if (verdict.isPresent()) {
            MDC.setContextMap(Monitoring.logFields(resource.getKind(), Resources.nameOf(resource)));
            try {
                act(resource, verdict.get(), planned).ifPresent(control::rescheduleAfter);
            } finally {
                MDC.clear();
            }
        }
        return control;
    }

    @Override
    public final List<EventSource<?, R>> prepareEventSources(EventSourceContext<R> context) {
        ResourceKind kind = ResourceKind.of(HasMetadata.getKind(type));
        loop.include(() -> context.getPrimaryCache().list());
        loop.onPlanned(
                changed -> changed.stream().filter(id -> id.kind() == kind).forEach(id -> wake(id.name())));
        return List.of(changes);
    }

    /** Carries wake-ups in, and changes out: with no finalizer, a reconciler is not called for a deletion. */
    private final class Changes extends SimpleInboundEventSource<R> implements ResourceEventAware<R> {
        Changes() {
            super("planning");
        }

        @Override
        public void onResourceCreated(R resource) {
            loop.request();
        }

        @Override
        public void onResourceUpdated(R resource, R before) {
            if (!Planned.version(resource).equals(Planned.version(before))) {
                loop.request();
            }
            if (resource.isMarkedForDeletion()) {
                deleted(Resources.nameOf(resource));
            }
        }

        @Override
        public void onResourceDeleted(R resource) {
            deleted(Resources.nameOf(resource));
            loop.request();
        }
    }
}
