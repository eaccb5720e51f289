package io.pumphouse.engine.step.window;

import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.model.plan.TimeWindows;

/** Finds the tumbling window that holds a time. */
interface Boundaries {
    /** From the start, up to but not including the end. */
    record Span(long start, long end) {}

    Span around(long time);

    static Boundaries of(TimeWindows windows, FunctionContext functions) {
        if (windows instanceof TimeWindows.Calendar calendar) {
            return time -> {
                long start = calendar.grain().floor(time);
                return new Span(start, calendar.grain().next(start));
            };
        }
        if (windows instanceof TimeWindows.Fixed fixed) {
            return time -> {
                long start = time - Math.floorMod(time - fixed.origin(), fixed.length());
                return new Span(start, start + fixed.length());
            };
        }
        return new ValueBoundaries(((TimeWindows.ByValue) windows).keys(), functions);
    }
}
