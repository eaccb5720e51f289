package io.pumphouse.planner.resolve;

import io.pumphouse.model.option.Direction;
import io.pumphouse.model.plan.StreamPlan;
import org.jspecify.annotations.Nullable;

/**
 * One end of a member.
 *
 * @param end null for a native stream and for {@code error_stream}
 * @param isStream false for the sink of a writer, which only borrows the name of the stream that it delivers
 */
record StreamUse(
        StreamPlan plan, Direction direction, @Nullable ForeignEnd end, boolean isStream) {}
