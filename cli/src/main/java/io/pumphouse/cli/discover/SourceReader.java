package io.pumphouse.cli.discover;

import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads the start of a source. It acknowledges nothing, so the outside system keeps no trace of it. */
final class SourceReader implements SourceOutput {
    private static final Duration WAIT = Duration.ofMillis(250);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Takes what a split gave. */
    interface Taker {
        /** False once it has enough. */
        boolean take(String split, RowBuffer rows);
    }

    private final List<Column> columns;
    private final Taker taker;
    private boolean ended;
    private boolean enough;
    private long lastHeard = System.nanoTime();

    private SourceReader(List<Column> columns, Taker taker) {
        this.columns = columns;
        this.taker = taker;
    }

    /** True if it was read to its end. */
    static boolean read(Probe probe, List<Column> columns, Supplier<Parser> parsers, Taker taker) throws IOException {
        SourceReader output = new SourceReader(columns, taker);
        try (Source source = probe.connector().openSource(probe.context(columns, parsers))) {
            for (Map.Entry<String, String> split :
                    source.discover(Map.of(), true).entrySet()) {
                source.assign(split.getKey(), split.getValue());
            }
            while (!output.ended && !output.enough) {
                if (System.nanoTime() - output.lastHeard > PATIENCE.toNanos()) {
                    throw new IOException("it gave nothing for " + PATIENCE.toSeconds() + " s");
                }
                source.fetch(output, WAIT);
            }
        }
        return !output.enough;
    }

    @Override
    public RowBuffer buffer() {
        return new RowBuffer(columns);
    }

    @Override
    public void emit(String split, RowBuffer rows, String position, SplitState state) {
        lastHeard = System.nanoTime();
        enough |= !taker.take(split, rows);
    }

    @Override
    public void report(String split, SplitState state) {}

    @Override
    public void lag(Duration behind) {}

    @Override
    public void end() {
        ended = true;
    }
}
