package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Min;
import io.fabric8.kubernetes.model.annotation.StatusReplicas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status of a runtime. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record RuntimeStatus(
        @JsonPropertyDescription(
                "The generation that this status is about; -1 until the operator has seen the resource.")
        @Default("-1")
        @Min(-1)
        long observedGeneration,

        @JsonPropertyDescription("Running, Stopped, Starting, Failed or Invalid.") @Nullable
        String phase,

        @JsonPropertyDescription("What is wrong or awaited, and the fix.") @Nullable
        String message,

        @JsonPropertyDescription("Ready, and Reconciling or Stalled while either holds.")
        List<StatusCondition> conditions,

        @JsonPropertyDescription("The pipelines in its plan.") @Min(0) @Nullable
        Integer pipelines,

        @JsonPropertyDescription("The pumps and writers that are meant to run.") @Min(0) @Nullable
        Integer started,

        @JsonPropertyDescription("The workers that run its pipelines now.") @StatusReplicas @Min(0) @Nullable
        Integer workers)
        implements ResourceStatus {
    public RuntimeStatus {
        conditions = conditions == null ? List.of() : conditions;
    }
}
