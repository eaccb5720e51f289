package io.pumphouse.operator.rollout;

import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.pumphouse.crds.Api;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.Watch;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets an upgrade of the operator restart one runtime at a time. The turn passes only when the new pod runs its plan, so a
 * bad image stops one runtime and no more.
 */
final class UpgradeTurns {
    /** Marks the StatefulSet whose turn it is, for the next operator to see. */
    static final String UPGRADING = Api.GROUP + "/upgrading";

    private final Watch<StatefulSet> statefulSets;
    /** Covers the moment before the cache shows the annotation. */
    private @Nullable String holder;

    UpgradeTurns(Watch<StatefulSet> statefulSets) {
        this.statefulSets = statefulSets;
    }

    /** Takes the turn, or names the runtime that has it. */
    synchronized Optional<String> takeOrWaitFor(String runtime) {
        Optional<String> other = Stream.concat(
                        Stream.ofNullable(holder),
                        statefulSets.all().stream()
                                .filter(UpgradeTurns::hasTurn)
                                .flatMap(set -> Ownership.madeFor(set).stream()))
                .filter(name -> !name.equals(runtime))
                .findFirst();
        if (other.isEmpty()) {
            holder = runtime;
        }
        return other;
    }

    synchronized void release(String runtime) {
        if (runtime.equals(holder)) {
            holder = null;
        }
    }

    static boolean hasTurn(StatefulSet set) {
        return Ownership.annotation(set, UPGRADING).isPresent();
    }
}
