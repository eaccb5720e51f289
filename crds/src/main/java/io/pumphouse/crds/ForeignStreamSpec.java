package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a stream, and where its rows are. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ValidationRule(
        value = "has(self.server) || !(has(self.optionsFrom) || has(self.rowtime))",
        message = ForeignStreamSpec.NATIVE_IS_BARE)
@ValidationRule(
        value = "!has(self.mode) || self.mode != 'Table' || (has(self.server) && !has(self.rowtime))",
        message = ForeignStreamSpec.TABLE_IS_STORED)
public record ForeignStreamSpec(
        @JsonPropertyDescription("What it is for, in your own words.") @Size(max = 4096) @Nullable
        String description,

        @JsonPropertyDescription("A ForeignServer as NAME or NAMESPACE/NAME, or a prebuilt server such as FILE_SERVER. "
                + "Without it the stream is native.")
        @Nullable
        String server,

        @JsonPropertyDescription("The columns, as between the parentheses of CREATE STREAM: \"id BIGINT NOT NULL, city "
                + "VARCHAR(40)\".")
        @Required
        @Nullable
        String columns,

        @JsonPropertyDescription("Where rows get their ROWTIME when the stream is read.") @Nullable
        RowtimeSpec rowtime,

        @JsonPropertyDescription(
                "Stream, the default, or Table: rows that a pump looks up by joining a stream to them.")
        @Nullable
        StreamMode mode,

        @JsonPropertyDescription(
                "Options of the connector and the format; they win over those of the server. Names ignore "
                        + "case; a value is a string, a number or a boolean.")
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
    public ForeignStreamSpec {
        options = options == null ? Map.of() : options;
        optionsFrom = optionsFrom == null ? List.of() : optionsFrom;
        sharedWith = sharedWith == null ? List.of() : sharedWith;
    }

    public static final String NATIVE_IS_BARE =
            "options, optionsFrom and rowtime need a server: a native stream takes its rows and their ROWTIME from pumps";
    public static final String TABLE_IS_STORED =
            "mode: Table needs a server and takes no rowtime: a table's rows are stored, and have no time";
}
