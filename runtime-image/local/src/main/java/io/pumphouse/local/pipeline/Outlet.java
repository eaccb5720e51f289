package io.pumphouse.local.pipeline;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.report.Trouble;
import org.jspecify.annotations.Nullable;

/** Where a pump's rows go: a native stream, or the way to a sink. */
interface Outlet extends Receiver {
    /** Why it must not be given more rows for now. */
    @Nullable
    Trouble blockage();

    /** Whether some step beyond it waits for the watermark. */
    boolean timeMatters();
}
