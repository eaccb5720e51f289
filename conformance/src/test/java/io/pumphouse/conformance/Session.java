package io.pumphouse.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.function.FunctionJars;
import io.pumphouse.engine.function.FunctionLibrary;
import io.pumphouse.engine.step.Headroom;
import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.planner.sql.SqlCompiler;
import io.pumphouse.planner.sql.StreamResolver;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some streams and one pump, run through the real compiler and engine. Rows are text, with | between the values. */
class Session implements Receiver {
    static final SqlCompiler COMPILER = new SqlCompiler(new Catalog(List.of(), List.of(), FunctionLibrary.specs()));

    private static final RowtimePlan BY_TS = new RowtimePlan("ts", 5_000, 30_000, false, 3_600_000);

    final Map<String, OptionValue> variables = new HashMap<>();
    final List<String> output = new ArrayList<>();
    final List<String> badRows = Collections.synchronizedList(new ArrayList<>());
    final Map<String, MemoryState> state = new HashMap<>();
    long horizon = Long.MAX_VALUE;
    long clock = micros("2030-01-01 00:00:00");
    int largestBatch;
    long outputWatermark = NO_TIME;
    LongPredicate admitsRestored = bytes -> true;
    SqlCompiler compiler = COMPILER;
    StepPlan plan;

    private final Map<String, StreamResolver.Found> streams = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Batch>> tableRows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Long> watermarks = new HashMap<>();
    private final FunctionJars jars = new FunctionJars();
    private Query query;

    /** A column named ts gives the ROWTIME; without one it is the clock. */
    Session stream(String name, String columnList) {
        return declare(name, columnList, false);
    }

    Session table(String name, String columnList) {
        tableRows.put(name, List.of());
        return declare(name, columnList, true);
    }

    private Session declare(String name, String columnList, boolean table) {
        List<Column> columns = COMPILER.columns(columnList);
        RowtimePlan rowtime = table || Column.indexOf(columns, "ts") < 0 ? RowtimePlan.ARRIVAL : BY_TS;
        streams.put(name, new StreamResolver.Found(new QualifiedName("test", name), columns, rowtime, table));
        return this;
    }

    boolean knows(String name) {
        return streams.containsKey(name);
    }

    boolean isTable(String name) {
        return streams.get(name).table();
    }

    StepPlan compile(String sql) {
        StepPlan compiled = compiler.compile(
                        sql,
                        new Options(variables),
                        name -> streams.containsKey(name.name())
                                ? streams.get(name.name())
                                : new StreamResolver.Refused("no stream " + name))
                .query();
        assertThat(compiled.tree().map(StepPlan::id)).doesNotHaveDuplicates();
        return Json.read(Json.write(compiled), StepPlan.class);
    }

    Session pump(String sql) {
        state.clear();
        watermarks.clear();
        plan = compile(sql);
        assemble();
        return this;
    }

    void edit(String sql) {
        plan = compile(sql);
        restart();
    }

    void restart() {
        checkpoint();
        assemble();
    }

    /** Restarts as a host does, whose sources soon tell their time again. */
    void resume() {
        restart();
        watermarks.forEach((scan, time) -> atScan(scan, entry -> entry.advance(time)));
    }

    boolean hasState() {
        return !statefulSteps().isEmpty();
    }

    Collection<Stateful> statefulSteps() {
        return query == null ? List.of() : query.statefulSteps().values();
    }

    /** Whether its rows, good and bad, come in one order. */
    boolean keepsOrder() {
        return true;
    }

    void atScan(String scan, Consumer<Receiver> input) {
        input.accept(query.entry(scan));
    }

    void evict() {
        statefulSteps().forEach(Stateful::prepareEviction);
        checkpoint();
        statefulSteps().forEach(Stateful::evict);
    }

    void checkpoint() {
        query.statefulSteps().forEach((id, step) -> step.checkpoint(state.get(id)));
    }

    void assemble() {
        query = Query.assemble(plan, context(step -> stored(step.id())), this);
    }

    MemoryState stored(String step) {
        return state.computeIfAbsent(step, id -> new MemoryState());
    }

    QueryContext context(Function<StepPlan, MemoryState> states) {
        return new QueryContext(
                states::apply,
                step -> new Headroom(admitsRestored, rewrite -> rewrite.accept(states.apply(step))),
                (step, input, row, cause, message) -> badRows.add(cause + " " + message),
                () -> clock,
                clock,
                table -> (batch, keys) -> tableRows.get(table.name()),
                call -> jars.function(call, Path.of("")));
    }

    static List<String> stateShapes(StepPlan root) {
        return root.tree()
                .filter(step -> step.stateShape() != null)
                .map(step -> step.id() + ": " + step.stateShape())
                .toList();
    }

    /** The first in the text. */
    StepPlan.Scan scan() {
        return scans().findFirst().orElseThrow();
    }

    Stream<StepPlan.Scan> scans() {
        return plan.tree().filter(StepPlan.Scan.class::isInstance).map(StepPlan.Scan.class::cast);
    }

    private List<StepPlan.Scan> scans(String stream) {
        List<StepPlan.Scan> scans = scans().filter(scan -> scan.stream().name().equalsIgnoreCase(stream))
                .toList();
        assertThat(scans).as("the scans of " + stream).isNotEmpty();
        return scans;
    }

    void send(List<String> rows) {
        send(scan().stream().name(), rows);
    }

    /** Feeds a stream, or adds rows to a table. */
    void send(String name, List<String> rows) {
        if (isTable(name)) {
            List<Integer> all = IntStream.range(0, streams.get(name).columns().size())
                    .boxed()
                    .toList();
            tableRows.put(
                    name,
                    Stream.concat(tableRows.get(name).stream(), Stream.of(batch(name, all, rows)))
                            .toList());
        } else {
            if (streams.get(name).rowtimeColumn() == null) {
                watermark(name, clock);
            }
            scans(name).forEach(scan -> atScan(scan.id(), entry -> entry.accept(batch(name, scan.used(), rows))));
        }
    }

    /** Fills only the columns that the plan says it reads, and only every other row of the vectors. */
    private Batch batch(String name, List<Integer> used, List<String> rows) {
        Vector[] columns = Vector.of(streams.get(name).columns());
        long[] rowtimes = new long[2 * rows.size()];
        int[] places = IntStream.range(0, rows.size()).map(i -> 2 * i + 1).toArray();
        for (int i = 0; i < places.length; i++) {
            String[] values = rows.get(i).split("\\|", -1);
            rowtimes[places[i]] = rowtime(name, rows.get(i));
            for (int column : used) {
                columns[column].reserve(rowtimes.length);
                if (values[column].strip().equals("NULL")) {
                    columns[column].setNull(places[i]);
                } else {
                    Cells.parse(columns[column], places[i], values[column].strip());
                }
            }
        }
        return new Batch(columns, rowtimes, places, places.length, horizon, Origins.NONE);
    }

    long rowtime(String name, String row) {
        StreamResolver.Found stream = streams.get(name);
        return stream.rowtimeColumn() == null
                ? clock
                : micros(row.split("\\|", -1)[Column.indexOf(stream.columns(), "ts")]);
    }

    /** Moves every stream. */
    void watermark(long time) {
        scans().forEach(scan -> advance(scan, time));
    }

    void watermark(String stream, long time) {
        scans(stream).forEach(scan -> advance(scan, time));
    }

    private void advance(StepPlan.Scan scan, long time) {
        watermarks.compute(scan.id(), (id, before) -> time == END_OF_TIME ? null : time);
        atScan(scan.id(), entry -> entry.advance(time));
    }

    static long micros(String timestamp) {
        byte[] text = timestamp.strip().getBytes(UTF_8);
        return ValueText.parseLong(text, 0, text.length, SqlType.TIMESTAMP);
    }

    @Override
    public synchronized void accept(Batch batch) {
        largestBatch = Math.max(largestBatch, batch.count());
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            output.add(
                    Stream.of(batch.columns()).map(column -> show(column, row)).collect(Collectors.joining(" | ")));
        }
    }

    private static String show(Vector column, int row) {
        if (column.nulls[row]) {
            return "NULL";
        }
        ByteOutput text = new ByteOutput();
        ValueText.writeSql(column, row, text);
        return new String(text.toByteArray(), UTF_8);
    }

    @Override
    public void advance(long watermark) {
        outputWatermark = watermark;
    }
}
