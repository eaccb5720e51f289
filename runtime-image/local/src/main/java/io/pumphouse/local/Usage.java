package io.pumphouse.local;

import io.pumphouse.local.pipeline.Checkpoints;
import io.pumphouse.local.store.DeadLetters;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.report.MemberReport;
import java.util.List;

/** What a host's members have done and what they take up, gathered when it is asked for. */
public record Usage(QualifiedName runtime, RuntimeSettings limits, List<Member> members) {
    /**
     * One pump or writer.
     *
     * @param stored its counts at the last checkpoint. Those of its report fall back to them after a failure
     * @param checkpoints of its pipeline's present run
     * @param restarts runs of its pipeline that have failed since the pipeline was last edited
     */
    public record Member(
            MemberReport report,
            MemberReport.Counts stored,
            DeadLetters.Tally letters,
            Checkpoints checkpoints,
            long restarts) {}
}
