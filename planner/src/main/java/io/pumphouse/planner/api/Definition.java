package io.pumphouse.planner.api;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.crds.ForeignStreamSpec;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.crds.SinkWriterSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a resource. An edit of a ConfigMap is an edit of each resource that reads it, and is held as one.
 *
 * @param uid tells a resource from an earlier one of its name; null outside a cluster
 * @param configMaps by name, the keys that the spec reads of each
 */
public record Definition(
        @Nullable String uid,

        @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
        @JsonSubTypes({
            @JsonSubTypes.Type(value = ForeignServerSpec.class, name = "server"),
            @JsonSubTypes.Type(value = ForeignStreamSpec.class, name = "stream"),
            @JsonSubTypes.Type(value = PumpSpec.class, name = "pump"),
            @JsonSubTypes.Type(value = SinkWriterSpec.class, name = "writer"),
            @JsonSubTypes.Type(value = PumpRuntimeSpec.class, name = "runtime")
        })
        Object spec,

        Map<String, Map<String, String>> configMaps) {}
