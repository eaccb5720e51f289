package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** A volume that file streams may read and write. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ValidationRule(value = "has(self.claimName) != has(self.configMapName)", message = DataVolume.ONE_SOURCE)
public record DataVolume(
        @JsonPropertyDescription("Names the volume in the pod.")
        @Required
        @Pattern("^[a-z0-9]([a-z0-9-]{0,48}[a-z0-9])?$")
        @Nullable
        String name,

        @JsonPropertyDescription("Where it appears in the pod. The default is /data/NAME.")
        @Size(max = 1024)
        @Pattern("^/.+")
        @Nullable
        String mountPath,

        @JsonPropertyDescription("The PersistentVolumeClaim to mount.") @Nullable
        String claimName,

        @JsonPropertyDescription("The ConfigMap to mount, with a file for each key.") @Nullable
        String configMapName,

        @JsonPropertyDescription("Forbids writing. The default is false.") @Nullable
        Boolean readOnly) {

    public static final String ONE_SOURCE = "give exactly one of claimName and configMapName";

    /** Where a runtime with no data volumes keeps files: a folder of its own claim. */
    public static final String DEFAULT_PATH = "/data";

    /** Where it appears in the pod. */
    public String path() {
        return mountPath == null ? "/data/" + name : mountPath;
    }
}
