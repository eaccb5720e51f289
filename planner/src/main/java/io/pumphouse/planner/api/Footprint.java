package io.pumphouse.planner.api;

import io.pumphouse.model.QualifiedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a member's stored state is bound to, and its place among the streams. It outlasts a missing reference.
 *
 * @param runtime null for a writer that no pump feeds
 * @param shapes by step id, a digest of each stateful step's shape
 * @param output null for a writer that has no sink yet
 */
public record Footprint(
        @Nullable QualifiedName runtime,
        Map<String, String> shapes,
        List<End> inputs,
        @Nullable End output) {
    /**
     * A stream as the member reads or writes it.
     *
     * @param connector null for a native stream
     * @param joins its members must share a pipeline: it is native, or a source that is read once
     * @param identity by name, a digest of each option that names the data
     * @param places digests of where the data is; a sink feeds a source with which it has one in common
     */
    public record End(
            QualifiedName stream,
            @Nullable String connector,
            boolean joins,
            Map<String, String> identity,
            List<String> places) {
        public boolean isNative() {
            return connector == null;
        }
    }
}
