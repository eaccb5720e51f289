package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the rows of a source get their ROWTIME, and how its watermark moves. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record RowtimeSpec(
        @JsonPropertyDescription("The TIMESTAMP column that gives ROWTIME. Without it ROWTIME is the time of arrival.")
        @Nullable
        String column,

        @JsonPropertyDescription(
                "How far behind the newest row a row may be and still count in its window. The default is " + "5s.")
        @Pattern(Api.DURATION)
        @Nullable
        String lateness,

        @JsonPropertyDescription(
                "A partition or file that is caught up and silent this long stops holding time back. The "
                        + "default is 30s.")
        @Pattern(Api.DURATION)
        @Nullable
        String idleAfter,

        @JsonPropertyDescription(
                "Lets time follow the clock when all is silent, so that the last window closes. The default"
                        + " is false.")
        @Nullable
        Boolean advanceWhenIdle,

        @JsonPropertyDescription("A ROWTIME further than this ahead of the clock never moves time. The default is 1h.")
        @Pattern(Api.DURATION)
        @Nullable
        String maxAhead) {}
