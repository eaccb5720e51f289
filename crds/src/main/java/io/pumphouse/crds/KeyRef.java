package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** One key of a ConfigMap or Secret of the same namespace. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record KeyRef(
        @JsonPropertyDescription("Its name, in this namespace.") @Required @Nullable
        String name,

        @JsonPropertyDescription("The key that holds the value.") @Required @Nullable
        String key) {}
