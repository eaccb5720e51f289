package io.pumphouse.model.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A division of time into windows that do not overlap. Times are microseconds since 1970. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(value = TimeWindows.Calendar.class, name = "calendar"),
    @JsonSubTypes.Type(value = TimeWindows.Fixed.class, name = "fixed"),
    @JsonSubTypes.Type(value = TimeWindows.ByValue.class, name = "byValue")
})
public sealed interface TimeWindows {
    /** Whether a result's ROWTIME is its window's last moment, as for CEIL, and not the moment after. */
    default boolean includesEnd() {
        return false;
    }

    record Calendar(TimeGrain grain) implements TimeWindows {}

    /** One of the windows starts at {@code origin}. */
    record Fixed(long length, long origin) implements TimeWindows {}

    /**
     * A window lasts for as long as no key changes.
     *
     * @param keys monotonic expressions of ROWTIME alone
     */
    record ByValue(List<Expr> keys, boolean includesEnd) implements TimeWindows {}
}
