package io.pumphouse.local.pipeline;

import io.pumphouse.engine.function.FunctionJars;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.sandbox.Confinement;
import io.pumphouse.local.spool.RowSpool;
import io.pumphouse.local.store.Volume;
import io.pumphouse.local.tap.Taps;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.report.Trouble;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline is given by its host.
 *
 * @param bounded what the sources hold now is all there is
 */
public record Surroundings(
        Volume volume,
        Plugins plugins,
        FunctionJars jars,
        Scheduler scheduler,
        Confinement confinement,
        RuntimeSettings settings,
        boolean bounded,
        SecretMask mask,
        HeapBudget heap,
        ErrorScope errors,
        Taps taps) {

    /** Whose dead letters a namespace's {@code error_stream} carries. Any thread may ask. */
    public interface ErrorScope {
        List<MemberId> members(String namespace);

        /** None of them will make another. */
        boolean settled(String namespace);
    }

    /** Why a spool of this size may not grow. */
    @Nullable
    Trouble blockage(RowSpool spool, MemberId owner) {
        return blockage(spool.bytes(), owner);
    }

    @Nullable
    Trouble blockage(long bytes, MemberId owner) {
        if (bytes >= settings.spoolBytes()) {
            return new Trouble(
                    Trouble.Reason.BLOCKED,
                    "the spool of " + owner
                            + " is full, so its feeders wait; get it running, raise the PumpRuntime's spool size,"
                            + " or drop its backlog by deleting it or raising its epoch");
        }
        if (volume.nearlyFull() && bytes >= 1 << 20) {
            return new Trouble(
                    Trouble.Reason.STORAGE,
                    "the state volume is full, so the feeders of " + owner + " wait; enlarge the volume's claim");
        }
        return null;
    }
}
