package io.pumphouse.engine.step.window;

import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.aggregate.Aggregates;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.GroupedAggregate;
import io.pumphouse.model.plan.HoppingAggregate;
import io.pumphouse.model.plan.SessionAggregate;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Aggregates rows before an exchange, so that one partial result for each window and key crosses it in their place. */
public final class Combiner {
    private static final long MOST_BYTES = 8 << 20;

    /** Takes the partial results for one worker. */
    public interface Taker {
        void take(int worker, ByteOutput results);
    }

    /** Takes one partial result, whose state starts at the first slot. */
    interface Reader {
        void read(long start, int hash, ByteOutput key, Slots state);
    }

    /** The groups of a span of time that no window's edge divides. */
    private record Pane(long start, long end, Groups groups) {}

    private final Boundaries boundaries;
    private final GroupKeys keys;
    private final Aggregates aggregates;
    private final NavigableMap<Long, Pane> panes = new TreeMap<>();
    private final Map<Integer, ByteOutput> results = new TreeMap<>();
    private @Nullable Pane latest;

    public Combiner(GroupedAggregate plan, FunctionContext functions) {
        boundaries = plan instanceof HoppingAggregate hopping
                ? HoppingStep.panes(hopping)
                : Boundaries.of(((StepPlan.TumblingAggregate) plan).window(), functions);
        keys = new GroupKeys(plan.keys());
        aggregates = new Aggregates(plan.aggregates(), plan.input().columns(), plan.columns(), false);
    }

    /** Only where the result is the same in any order, and no single row can be to blame for an overflow. */
    public static boolean serves(GroupedAggregate plan) {
        return !(plan instanceof SessionAggregate)
                && plan.aggregates().stream()
                        .allMatch(call -> serves(call, plan.input().columns()));
    }

    private static boolean serves(Aggregate call, List<Column> input) {
        SqlType argument = call.argument() == null
                ? SqlType.BIGINT
                : input.get(call.argument()).type();
        return !call.distinct()
                && switch (call.kind()) {
                    case COUNT, MIN, MAX, APPROX_COUNT_DISTINCT -> true;
                    case AVG -> !argument.kind().isFloating();
                    case SUM ->
                        !argument.kind().isFloating()
                                && argument.kind() != TypeKind.BIGINT
                                && !argument.isWideDecimal();
                    default -> false;
                };
    }

    public void add(Batch batch, int row) {
        long time = batch.rowtimes()[row];
        if (latest == null || time < latest.start || time >= latest.end) {
            Boundaries.Span span = boundaries.around(time);
            latest = panes.computeIfAbsent(
                    span.start(), start -> new Pane(start, span.end(), new Groups(aggregates.width())));
        }
        Groups groups = latest.groups;
        int hash = keys.encode(batch.columns(), row);
        int group = groups.find(hash, keys.bytes);
        if (group < 0) {
            group = groups.add(hash, keys.bytes);
        }
        aggregates.addUnchecked(groups, groups.firstSlot(group), batch.columns(), row);
    }

    public boolean isFull() {
        return panes.values().stream()
                        .mapToLong(pane -> pane.groups.heapBytes())
                        .sum()
                > MOST_BYTES;
    }

    /** Gives up the panes that end at this time or earlier, divided by the worker that each key's hash belongs to. */
    public void drain(long time, IntUnaryOperator owners, Taker taker) {
        while (!panes.isEmpty() && panes.firstEntry().getValue().end <= time) {
            Pane pane = panes.pollFirstEntry().getValue();
            latest = null;
            for (int group = 0; group < pane.groups.size(); group++) {
                write(
                        pane,
                        group,
                        results.computeIfAbsent(
                                owners.applyAsInt(pane.groups.hash(group)), worker -> new ByteOutput()));
            }
            results.forEach((worker, written) -> {
                if (written.size() > 0) {
                    taker.take(worker, written);
                    written.resize(0);
                }
            });
        }
    }

    private void write(Pane pane, int group, ByteOutput out) {
        Groups groups = pane.groups;
        if (out.size() == 0) {
            Varints.write(pane.start, out);
        }
        int length = groups.keyEnd(group) - groups.keyStart(group);
        Varints.write(groups.hash(group), out);
        Varints.write(length, out);
        out.write(groups.keyArray(), groups.keyStart(group), length);
        groups.write(groups.firstSlot(group), aggregates.width(), out);
    }

    /** Returns how many there were. */
    static int read(ByteBuffer in, int width, Reader reader) {
        long start = Varints.read(in);
        ByteOutput key = new ByteOutput();
        Slots state = new Slots(width);
        int count = 0;
        for (; in.hasRemaining(); count++) {
            int hash = (int) Varints.read(in);
            int length = (int) Varints.read(in);
            key.resize(0);
            in.get(key.room(length), 0, length);
            key.resize(length);
            state.read(0, width, in);
            reader.read(start, hash, key, state);
        }
        return count;
    }
}
