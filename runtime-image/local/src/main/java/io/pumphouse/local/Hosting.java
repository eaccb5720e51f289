package io.pumphouse.local;

import io.pumphouse.model.plan.RuntimePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts the pods of a runtime with several workers. Only the full image has one. */
public interface Hosting {
    /**
     * Where a pod stands among the others.
     *
     * @param coordinator a name of the coordinator's pod
     * @param address this pod's
     * @param shared where every pod mounts the volume that they share
     */
    record Membership(String coordinator, String address, Path shared) {}

    Host coordinate(HostSettings settings, Membership membership, int workers) throws IOException;

    /**
     * Runs tasks until the process ends.
     *
     * @param plans gives the newest plan that this pod has, or null before the first
     */
    void work(Membership membership, Supplier<@Nullable RuntimePlan> plans) throws IOException;
}
