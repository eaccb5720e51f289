package io.pumphouse.local.crew;

import io.pumphouse.engine.function.FunctionJars;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.pipeline.HeapBudget;
import io.pumphouse.local.sandbox.Confinement;
import io.pumphouse.local.store.Disk;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import java.nio.file.Path;

/**
 * What a task takes from its own process, since it holds secrets or cannot travel.
 *
 * @param shared where this process sees the shared volume
 *
 */
public record Assignment(
        PipelinePlan pipeline,
        RuntimeSettings settings,
        Plugins plugins,
        FunctionJars jars,
        Confinement confinement,
        boolean bounded,
        SecretMask mask,
        HeapBudget heap,
        Path shared,
        Disk disk) {}
