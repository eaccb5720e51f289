package io.pumphouse.planner.api;

import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.RuntimePlan;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of planning.
 *
 * @param plans one for each valid runtime that is declared or has members
 * @param runtimes the spec in force of each of those; the default for one that is not declared
 * @param writebacks by name, all that a {@code JNDI_WRITEBACK} Secret must hold, where it does not yet
 * @param listeners by runtime, those of its valid members, started or not
 * @param planAgainAt when the outcome will change though no resource does
 */
public record Outcome(
        Map<QualifiedName, RuntimePlan> plans,
        Map<QualifiedName, PumpRuntimeSpec> runtimes,
        Map<ResourceId, Verdict> verdicts,
        Accepted accepted,
        Map<QualifiedName, Writeback> writebacks,
        Map<QualifiedName, List<Listener>> listeners,
        @Nullable Instant planAgainAt) {
    public static final Outcome NOTHING =
            new Outcome(Map.of(), Map.of(), Map.of(), Accepted.NONE, Map.of(), Map.of(), null);

    /** The owners of the listeners that still need a {@link GeneratedToken}. */
    public List<ResourceId> wantingTokens() {
        return listeners.values().stream()
                .flatMap(List::stream)
                .filter(listener -> listener.token() == Listener.Token.WANTED)
                .map(Listener::owner)
                .toList();
    }
}
