package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Min;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status of a server or a stream. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DefinitionStatus(
        @JsonPropertyDescription(
                "The generation that this status is about; -1 until the operator has seen the resource.")
        @Default("-1")
        @Min(-1)
        long observedGeneration,

        @JsonPropertyDescription("Ready, Waiting or Invalid.") @Nullable
        String phase,

        @JsonPropertyDescription("What is wrong or awaited, and the fix.") @Nullable
        String message,

        @JsonPropertyDescription("Ready, and Reconciling or Stalled while either holds.")
        List<StatusCondition> conditions,

        @JsonPropertyDescription("How to reach it, if it listens on a port.") @Nullable
        ListenerStatus listener,

        @JsonPropertyDescription("Each option in force, and where it came from.")
        List<OptionStatus> options)
        implements ResourceStatus {
    public DefinitionStatus {
        conditions = conditions == null ? List.of() : conditions;
        options = options == null ? List.of() : options;
    }
}
