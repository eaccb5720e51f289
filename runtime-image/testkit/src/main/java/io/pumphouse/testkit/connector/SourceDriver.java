package io.pumphouse.testkit.connector;

import io.pumphouse.spi.Connector;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.value.ValueText;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a source as a host would, but a step at a time, so that a test decides what happens between two polls. */
public final class SourceDriver implements AutoCloseable {
    private static final int MOST_POLLS = 3000;

    /** Each row's values, joined by {@code |}. */
    public final List<String> rows = new ArrayList<>();

    /** Each as {@code place: message}. */
    public final List<String> rejected = new ArrayList<>();

    public final Map<String, String> positions = new LinkedHashMap<>();
    public final Map<String, SourceOutput.SplitState> states = new HashMap<>();
    public int skipped;
    public boolean ended;

    private final Connector connector;
    private final SourceContext context;
    private @Nullable Source source;
    private boolean first = true;

    public SourceDriver(Connector connector, SourceContext context) {
        this.connector = connector;
        this.context = context;
    }

    /** After {@link #close}, a new source at the same positions. */
    public Source source() throws IOException {
        Source open = source;
        if (open == null) {
            open = connector.openSource(context);
            source = open;
            ended = false;
            states.clear();
            assign(open, positions);
        }
        return open;
    }

    public void discover() throws IOException {
        Map<String, String> found = source().discover(Map.copyOf(positions), first);
        first = false;
        positions.putAll(found);
        assign(source(), found);
    }

    public void fetch() throws IOException {
        source().fetch(new Output(), Duration.ofMillis(10));
    }

    /** Polls until no split is behind. */
    public void drain() throws IOException {
        pollUntil(() -> !states.containsValue(SourceOutput.SplitState.BEHIND));
    }

    public void pollUntil(BooleanSupplier done) throws IOException {
        for (int poll = 0; poll < MOST_POLLS; poll++) {
            discover();
            fetch();
            if (done.getAsBoolean()) {
                return;
            }
        }
        throw new AssertionError("gave up after " + rows.size() + " rows, with " + states);
    }

    @Override
    public void close() throws IOException {
        Source open = source;
        source = null;
        if (open != null) {
            open.close();
        }
    }

    private void assign(Source to, Map<String, String> splits) throws IOException {
        for (Map.Entry<String, String> split : splits.entrySet()) {
            to.assign(split.getKey(), split.getValue());
            states.put(split.getKey(), SourceOutput.SplitState.BEHIND);
        }
    }

    private final class Output implements SourceOutput {
        @Override
        public RowBuffer buffer() {
            return new RowBuffer(context.columns());
        }

        @Override
        public void emit(String split, RowBuffer buffer, String position, SplitState state) {
            IntStream.range(0, buffer.size())
                    .mapToObj(row -> Stream.of(buffer.columns)
                            .map(column -> ValueText.display(column, row))
                            .collect(Collectors.joining("|")))
                    .forEach(rows::add);
            buffer.rejected().forEach(bad -> rejected.add(bad.origin().place() + ": " + bad.message()));
            skipped += buffer.skipped();
            positions.put(split, position);
            report(split, state);
        }

        @Override
        public void report(String split, SplitState state) {
            states.put(split, state);
            if (state == SplitState.GONE) {
                positions.remove(split);
            }
        }

        @Override
        public void lag(Duration behind) {}

        @Override
        public void end() {
            ended = true;
        }
    }
}
