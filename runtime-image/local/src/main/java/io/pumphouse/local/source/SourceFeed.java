package io.pumphouse.local.source;

import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A source's events as one pump takes them. */
public interface SourceFeed {
    /** Gives the next event to a handler, after which its rows are gone. False if there is none. */
    boolean next(Consumer<SourceEvent> handler);

    void pause(Set<String> splits);

    /** A checkpoint has stored these positions. */
    void durable(Map<String, String> stored);

    @Nullable
    Trouble trouble();

    /** Null until the source has opened. */
    @Nullable
    Delivery delivery();

    @Nullable
    Long lagMillis();

    /** The clock as it was when the events now being taken arrived. */
    long arrivalMicros();

    /** How long the source has been read while it had a backlog. */
    long readingMillis();
}
