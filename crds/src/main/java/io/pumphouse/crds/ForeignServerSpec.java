package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an admin says of an outside system. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ForeignServerSpec(
        @JsonPropertyDescription("What it is for, in your own words.") @Size(max = 4096) @Nullable
        String description,

        @JsonPropertyDescription("The connector, such as kafka, file or net, in any letter case.") @Required @Nullable
        String type,

        @JsonPropertyDescription(
                "Options that every stream and writer of this server inherits. Names ignore case; a value "
                        + "is a string, a number or a boolean.")
        @Size(max = 1000)
        Map<String, JsonNode> options,

        @JsonPropertyDescription(
                "ConfigMaps and Secrets of this namespace to take options from. A later entry wins over an "
                        + "earlier one, and options wins over all.")
        @Size(max = 64)
        List<OptionsSource> optionsFrom,

        @JsonPropertyDescription("Other namespaces that may use it; \"*\" is all.") @Size(max = 1000)
        List<String> sharedWith)
        implements HasOptions, Shareable {
    public ForeignServerSpec {
        options = options == null ? Map.of() : options;
        optionsFrom = optionsFrom == null ? List.of() : optionsFrom;
        sharedWith = sharedWith == null ? List.of() : sharedWith;
    }
}
