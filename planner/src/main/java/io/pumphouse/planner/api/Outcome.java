package io.pumphouse.planner.api;

import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.RuntimePlan;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of planning.
 *
 * @param plans one for each valid runtime that is declared or has members
 * @param runtimes the spec in force of each of those; the default for one that is not declared
 * @param writebacks by name, all that a {@code JNDI_WRITEBACK} Secret must hold, where it does not yet
 * @param planAgainAt when the outcome will change though no resource does
 */
public record Outcome(
        Map<QualifiedName, RuntimePlan> plans,
        Map<QualifiedName, PumpRuntimeSpec> runtimes,
        Map<ResourceId, Verdict> verdicts,
        Accepted accepted,
        Map<QualifiedName, Writeback> writebacks,
        @Nullable Instant planAgainAt) {}
