package io.pumphouse.spi;

import io.pumphouse.model.report.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Splits, such as partitions or files, each read in order from a position. Splits and positions are text that only the
 * connector understands; they are stored, so their form must stay readable. One thread makes every call but
 * {@link #wakeUp}. After an exception the source is closed, and a new one is assigned the last positions.
 */
public interface Source extends AutoCloseable {
    /**
     * Finds the splits that are not known yet. It is called at the start and then every second or so.
     *
     * @param known every split that has a position, with that position
     * @param first the reader has never run, so the start options apply; later splits are read from their beginning
     * @return the position at which each new split starts, in the order to read them
     */
    Map<String, String> discover(Map<String, String> known, boolean first) throws IOException;

    /** Starts to read a split. A position that no longer exists is {@code STATE_LOST}, here or in {@link #fetch}. */
    void assign(String split, String position) throws IOException;

    /** Emits what is at hand, some hundred kilobytes at most, waiting up to {@code wait}, which may be zero, if there is nothing. */
    void fetch(SourceOutput output, Duration wait) throws IOException;

    /** A longer wait for {@link #fetch} once it has been silent for a while. Only for one whose rows end a wait at once. */
    default Optional<Duration> idleWait() {
        return Optional.empty();
    }

    /** Leaves these splits unread, and reads all others. */
    void pause(Set<String> splits);

    /**
     * The rows up to these positions are durable here. A failure to tell the outside system loses nothing. A source that
     * is not replayable is told between two fetches, within milliseconds, and only of rows that it has emitted itself.
     */
    void acknowledge(Map<String, String> positions) throws IOException;

    Delivery delivery();

    /** Makes a waiting {@link #fetch} return. Any thread may call it. */
    void wakeUp();

    @Override
    void close() throws IOException;
}
