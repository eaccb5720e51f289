package io.pumphouse.model.plan;

import io.pumphouse.model.QualifiedName;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that one runtime runs.
 *
 * @param dataPaths where a pod's data volumes are mounted; relative paths start at the first
 */
public record RuntimePlan(
        int version,
        QualifiedName runtime,
        RuntimeSettings settings,
        List<String> dataPaths,
        List<PipelinePlan> pipelines) {
    public static final int VERSION = 1;

    public Stream<MemberPlan> members() {
        return pipelines.stream().flatMap(PipelinePlan::members);
    }

    public Stream<String> secrets() {
        return members().flatMap(MemberPlan::secrets);
    }
}
