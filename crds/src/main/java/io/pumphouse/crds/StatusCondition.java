package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** A condition as kstatus reads it. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record StatusCondition(
        @JsonPropertyDescription("Ready, Reconciling or Stalled.") @Required
        String type,

        @JsonPropertyDescription("True or False.") @Required String status,

        @JsonPropertyDescription("The cause, as one word.") @Nullable
        String reason,

        @JsonPropertyDescription("The cause and the fix.") @Nullable
        String message,

        @JsonPropertyDescription("When status last changed.") @Nullable
        String lastTransitionTime) {

    public static final String READY = "Ready";
    public static final String RECONCILING = "Reconciling";
    public static final String STALLED = "Stalled";
}
