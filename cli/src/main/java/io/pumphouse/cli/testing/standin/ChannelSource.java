package io.pumphouse.cli.testing.standin;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.batch.RowBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a channel as one split. */
final class ChannelSource implements Source {
    private static final String SPLIT = "given";

    /** The most that a host believes a source to have listened in one fetch. */
    private static final long LONGEST_FETCH_MILLIS = 500;

    private final Channel channel;
    private final SourceContext context;
    private final SteppedScheduler scheduler;
    private final List<Integer> connectorColumns;
    private int next;
    private long heardUntil;
    private long silenceMillis;

    ChannelSource(Channel channel, SourceContext context, ConnectorSpec connector, SteppedScheduler scheduler) {
        this.channel = channel;
        this.context = context;
        this.scheduler = scheduler;
        heardUntil = scheduler.clockMicros();
        connectorColumns = IntStream.range(0, context.columns().size())
                .filter(place -> connector.columns().stream()
                        .anyMatch(
                                own -> own.matches(context.columns().get(place).name(), Direction.SOURCE)))
                .boxed()
                .toList();
    }

    @Override
    public Map<String, String> discover(Map<String, String> known, boolean first) {
        return known.isEmpty() ? Map.of(SPLIT, "0") : Map.of();
    }

    @Override
    public void assign(String split, String position) {
        next = Integer.parseInt(position);
    }

    @Override
    public void fetch(SourceOutput output, Duration wait) {
        output.lag(Duration.ZERO);
        if (next < channel.inputs.size()) {
            emit(channel.inputs.get(next++), output);
        } else if (channel.ended) {
            scheduler.noteActivity();
            output.end();
        } else {
            listen(output);
        }
    }

    private void emit(Input input, SourceOutput output) {
        RowBuffer rows = output.buffer();
        input.readInto(rows, context.parsers());
        if (!(input instanceof Input.Values)) {
            connectorColumns.forEach(place -> Arrays.fill(rows.columns[place].nulls, true));
        }
        scheduler.noteActivity();
        output.emit(SPLIT, rows, Integer.toString(next), SourceOutput.SplitState.CAUGHT_UP);
    }

    /** When the clock has moved, so long was spent in silence, which is how a stream becomes idle. */
    private void listen(SourceOutput output) {
        if (scheduler.clockMicros() > heardUntil) {
            silenceMillis = Math.min(
                    (scheduler.clockMicros() - heardUntil) / 1000, channel.idleAfterMillis + LONGEST_FETCH_MILLIS);
            heardUntil = scheduler.clockMicros();
            output.report(SPLIT, SourceOutput.SplitState.CAUGHT_UP);
        }
        if (silenceMillis > 0) {
            long spent = Math.min(silenceMillis, LONGEST_FETCH_MILLIS);
            silenceMillis -= spent;
            scheduler.block(spent);
        }
    }

    @Override
    public void pause(Set<String> splits) {}

    @Override
    public void acknowledge(Map<String, String> positions) {}

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void wakeUp() {}

    @Override
    public void close() {}
}
