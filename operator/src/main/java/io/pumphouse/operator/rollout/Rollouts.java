package io.pumphouse.operator.rollout;

import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.operator.cluster.Cluster;
import io.pumphouse.operator.planning.PlannedRuntime;
import io.pumphouse.operator.workload.ChildNames;
import io.pumphouse.operator.workload.RuntimeObjects;
import io.pumphouse.operator.workload.Settings;
import io.pumphouse.planner.api.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The roll-out of every runtime, and the latest view of each. */
public final class Rollouts {
    private final Cluster cluster;
    private final Settings settings;
    private final Reports reports;
    private final UpgradeTurns turns;
    private final Map<QualifiedName, Rollout> rollouts = new ConcurrentHashMap<>();
    private final Map<QualifiedName, RuntimeView> views = new ConcurrentHashMap<>();
    private final List<BiConsumer<QualifiedName, Predicate<MemberId>>> listeners = new CopyOnWriteArrayList<>();

    public Rollouts(Cluster cluster, Settings settings, Reports reports) {
        this.cluster = cluster;
        this.settings = settings;
        this.reports = reports;
        turns = new UpgradeTurns(cluster.statefulSets().watch());
    }

    /** The listener hears of each runtime whose view has changed, and for which members. */
    public void onChange(BiConsumer<QualifiedName, Predicate<MemberId>> listener) {
        listeners.add(listener);
    }

    /** Empty until this operator has had a fair look, so that its restart does not unsettle any status. */
    public Optional<RuntimeView> view(QualifiedName runtime) {
        return Optional.ofNullable(views.get(runtime));
    }

    /** One thread at a time for any one runtime. */
    public Optional<RuntimeView> step(PumpRuntime runtime, PlannedRuntime planned) throws InterruptedException {
        QualifiedName name = Resources.nameOf(runtime);
        Rollout rollout =
                rollouts.computeIfAbsent(name, unused -> new Rollout(new ChildNames(name), cluster, turns, reports));
        RuntimeView view = rollout.step(new RuntimeObjects(runtime, planned.spec(), settings), planned);
        if (views.containsKey(name) || !rollout.isAwaitingFirstAnswer()) {
            publish(name, view);
        }
        return view(name);
    }

    /** The runtime was deleted, and its pod goes with it. */
    public void abandon(QualifiedName runtime) {
        rollouts.remove(runtime);
        turns.release(new ChildNames(runtime).madeFor());
        publish(
                runtime,
                new RuntimeView(
                        0,
                        null,
                        new Obstacle("RuntimeDeleted", "it was deleted, and is created again once it is gone", false)));
    }

    private void publish(QualifiedName runtime, RuntimeView view) {
        RuntimeView was = views.put(runtime, view);
        if (!view.equals(was)) {
            listeners.forEach(listener -> listener.accept(runtime, member -> was == null || view.hasNews(member, was)));
        }
    }
}
