package io.pumphouse.planner.api;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a member's stored state is bound to, and its place among the streams. It outlasts a missing reference.
 *
 * @param shapes by step id, a digest of each stateful step's shape
 * @param output for a writer, its sink under the name of the stream that it delivers
 */
public record Footprint(QualifiedName runtime, Map<String, String> shapes, List<End> inputs, End output) {
    /**
     * A stream as the member reads or writes it.
     *
     * @param connector null for a native stream
     * @param joins its members must share a pipeline: it is native, or a source that is read once
     * @param identity by name, a digest of each option that names the data
     * @param places where the data is; an output feeds each input with which it has one in common
     */
    public record End(
            QualifiedName stream,
            List<Column> columns,
            @Nullable String connector,
            boolean joins,
            Map<String, String> identity,
            List<String> places) {
        public boolean isNative() {
            return connector == null;
        }
    }

    /** The streams that tie it to other members. */
    public List<QualifiedName> joins() {
        return Stream.concat(inputs.stream(), Stream.of(output))
                .filter(End::joins)
                .map(End::stream)
                .toList();
    }

    /** Whether both run in one place, and take rows from and to the same places. */
    public boolean isWiredLike(@Nullable Footprint other) {
        return other != null
                && runtime.equals(other.runtime)
                && output.places.equals(other.output.places)
                && inputs.stream()
                        .map(End::places)
                        .toList()
                        .equals(other.inputs.stream().map(End::places).toList());
    }
}
