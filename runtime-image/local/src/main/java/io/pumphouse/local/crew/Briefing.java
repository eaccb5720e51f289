package io.pumphouse.local.crew;

import io.pumphouse.engine.exchange.Seat;
import io.pumphouse.engine.exchange.Stages;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.RuntimePlan;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a task starts from, besides its own copy of the plan.
 *
 * @param pipeline see {@link #fingerprint}
 * @param directory the job's, within the shared volume
 * @param pumps those that run
 * @param heldStreams the native streams that a pump which does not run holds back
 */
public record Briefing(String pipeline, String directory, Map<MemberId, Pump> pumps, Set<QualifiedName> heldStreams) {
    /**
     * One pump.
     *
     * @param timeMatters some step in it or beyond it waits for the watermark
     * @param handsOver its rows are for a sink, or for a reader that does not run
     * @param seeds by {@link #name}, the stored state of its tasks
     */
    public record Pump(
            Map<String, MemberState.SourceState> sources,
            boolean timeMatters,
            boolean handsOver,
            Map<String, ChangeLog.Extent> seeds) {}

    /** Equal for two plans that run a pipeline alike. */
    public static String fingerprint(PipelinePlan pipeline, RuntimePlan within) {
        return Json.fingerprint(List.of(pipeline, within.settings(), within.dataPaths()));
    }

    public static String name(Seat seat) {
        return "stage-" + seat.stage() + "-worker-" + seat.worker();
    }

    /** The stages of the pumps that run. */
    public static Stages stages(PipelinePlan pipeline, Set<MemberId> running) {
        return new Stages(pipeline.pumps().stream()
                .filter(pump -> running.contains(pump.id()))
                .map(Stages.Flow::of)
                .toList());
    }
}
