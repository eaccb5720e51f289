package io.pumphouse.local.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

final class SimSource implements Source {
    private final Topic topic;
    private final SourceContext context;
    private final Simulation world;
    private final Parser parser;
    private final Map<Integer, Integer> positions = new TreeMap<>();
    private Set<String> paused = Set.of();

    SimSource(Topic topic, SourceContext context, Simulation world) {
        this.topic = topic;
        this.context = context;
        this.world = world;
        this.parser = context.parsers().get();
        topic.opens++;
    }

    @Override
    public Map<String, String> discover(Map<String, String> known, boolean first) throws IOException {
        checkUp();
        Map<String, String> found = new TreeMap<>();
        for (int partition = 0; partition < topic.partitions.size(); partition++) {
            boolean latest = first && StartPosition.LATEST.equals(context.start());
            if (!known.containsKey("" + partition)) {
                found.put(
                        "" + partition,
                        "" + (latest ? topic.partitions.get(partition).size() : topic.expiredBefore));
            }
        }
        return found;
    }

    @Override
    public void assign(String split, String position) {
        if (Integer.parseInt(position) < topic.expiredBefore) {
            throw new TroubleException(
                    Trouble.Reason.STATE_LOST, "offset " + position + " of partition " + split + " has expired");
        }
        positions.put(Integer.parseInt(split), Integer.parseInt(position));
    }

    @Override
    public void fetch(SourceOutput output, Duration wait) throws IOException {
        checkUp();
        world.faults.call("in a source's fetch");
        List<Integer> behind = new ArrayList<>();
        positions.forEach((partition, position) -> {
            if (position == topic.partitions.get(partition).size()) {
                output.report(
                        "" + partition, topic.sealed || context.bounded() ? SplitState.FINISHED : SplitState.CAUGHT_UP);
            } else {
                output.report("" + partition, SplitState.BEHIND);
                behind.add(partition);
            }
        });
        if (behind.isEmpty() && (topic.sealed || context.bounded())) {
            output.end();
            return;
        }
        behind.removeIf(partition -> partition == topic.stalled || paused.contains("" + partition));
        if (behind.isEmpty()) {
            world.scheduler.block(50);
        } else {
            read(behind.get(world.random.nextInt(behind.size())), output);
        }
    }

    private void read(int partition, SourceOutput output) {
        List<String> records = topic.partitions.get(partition);
        int from = positions.get(partition);
        int to = Math.min(records.size(), from + 1 + world.random.nextInt(world.largestFetch));
        RowBuffer rows = output.buffer();
        rows.describePlacesAs("partition " + partition + " offset ");
        for (int offset = from; offset < to; offset++) {
            byte[] record = records.get(offset).getBytes(UTF_8);
            rows.at(offset);
            parser.parseMessage(record, 0, record.length, rows);
        }
        positions.put(partition, to);
        output.emit("" + partition, rows, "" + to, to == records.size() ? SplitState.CAUGHT_UP : SplitState.BEHIND);
    }

    private void checkUp() throws IOException {
        if (topic.down) {
            throw new IOException("no answer from "
                    + context.options().values().values().stream()
                            .map(OptionValue::value)
                            .toList());
        }
    }

    @Override
    public void pause(Set<String> splits) {
        paused = splits;
    }

    @Override
    public void acknowledge(Map<String, String> durable) {
        topic.acknowledged.putAll(durable);
    }

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void wakeUp() {}

    @Override
    public void close() {}
}
