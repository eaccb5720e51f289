package io.pumphouse.local;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.TapPage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Runs a runtime's pipelines. Any thread may call it. */
public interface Host extends AutoCloseable {
    /** Returns at once. Only the pipelines whose plan differs drain and start again. */
    void apply(RuntimePlan plan, String hash);

    RuntimeReport report();

    /** Empty before the first plan, and while the state is not open. */
    Optional<Usage> usage();

    /** The connectors and formats that it runs. */
    Plugins plugins();

    /**
     * The oldest dead letters after an id, which starts at 0. A page may be shorter than the limit; an empty one is the end.
     *
     * @throws IllegalStateException while the state is not open
     */
    List<DeadLetter> deadLetters(MemberId member, long afterId, int limit);

    /** Returns how many dead letters were deleted. */
    long purge(MemberId member);

    /** Gives a running member its dead letters again. */
    CompletableFuture<Replay.Outcome> replay(MemberId member);

    /**
     * The rows that have passed since the last call with this id, which the caller chooses.
     *
     * @throws IllegalStateException if they do not pass here, or too many taps are open
     */
    TapPage tap(String id, TapTarget target);

    void closeTap(String id);

    /** Begins to drain, and says whether that is over. */
    boolean stop();

    /** Checkpoints, gives the sinks some seconds to take their backlog, and closes the state. */
    @Override
    void close();
}
