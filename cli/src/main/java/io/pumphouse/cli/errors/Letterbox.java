package io.pumphouse.cli.errors;

import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.model.report.DeadLetter;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One member's dead letters, wherever they are. */
public interface Letterbox extends Closeable {
    /** The oldest after an id, which starts at 0; none at the end. */
    List<DeadLetter> page(long afterId) throws IOException;

    Replay.Outcome replay() throws IOException;

    /** Returns how many there were. */
    long purge() throws IOException;
}
