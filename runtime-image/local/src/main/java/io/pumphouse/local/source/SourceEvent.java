package io.pumphouse.local.source;

import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.Map;

/** What a source's thread tells its pipeline, in order. */
public sealed interface SourceEvent {
    /** New splits, and where each starts. */
    record Found(Map<String, String> positions) implements SourceEvent {}

    /** Records of one split. */
    record Rows(String split, RowBuffer rows, String position, SplitState state) implements SourceEvent {}

    record Reported(String split, SplitState state) implements SourceEvent {}

    /** The source has been connected and unhindered for this long in all. */
    record Listened(long totalMillis) implements SourceEvent {}

    record Disconnected() implements SourceEvent {}

    record Ended() implements SourceEvent {}
}
