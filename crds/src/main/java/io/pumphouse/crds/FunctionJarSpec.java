package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A jar of SQL functions, as {@code pumphouse functions} prints it. The operator reads only this, and never the jar. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record FunctionJarSpec(
        @JsonPropertyDescription("The jar's file on a data volume. A relative path starts at the first.")
        @Required
        @Size(max = 1024)
        @Nullable
        String path,

        @JsonPropertyDescription("The SHA-256 of the file, in hex. The pod loads no other content.")
        @Required
        @Pattern(FunctionJarSpec.SHA256)
        @Nullable
        String sha256,

        @JsonPropertyDescription("The signatures that pumps may call, such as MASK(VARCHAR, INTEGER) RETURNS VARCHAR.")
        @Required
        @Size(max = 1000)
        List<String> functions) {
    public static final String SHA256 = "^[0-9a-f]{64}$";

    public FunctionJarSpec {
        functions = functions == null ? List.of() : functions;
    }
}
