package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** An option as it is in force. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record OptionStatus(
        @JsonPropertyDescription("The name of the option.") String name,

        @JsonPropertyDescription("Its value, or *** for a secret one.") @Nullable
        String value,

        @JsonPropertyDescription("Where the value came from.")
        String origin) {}
