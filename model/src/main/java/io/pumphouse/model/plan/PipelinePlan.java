package io.pumphouse.model.plan;

import java.util.List;
import java.util.stream.Stream;

/**
 * Pumps and writers joined by native streams, stopped ones included. It restarts whenever its plan differs.
 *
 * @param pumps in start order: every pump comes before those that feed it
 */
public record PipelinePlan(List<PumpPlan> pumps, List<WriterPlan> writers) {
    /** In start order. */
    public Stream<MemberPlan> members() {
        return Stream.concat(writers.stream(), pumps.stream());
    }
}
