package io.pumphouse.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.engine.function.FunctionLibrary;
import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some streams and one pump, run through the real compiler and engine. Rows are text, with | between the values. */
final class Session implements Receiver {
    static final SqlCompiler COMPILER = new SqlCompiler(new Catalog(List.of(), List.of(), FunctionLibrary.specs()));

    final Map<String, OptionValue> variables = new HashMap<>();
    final List<String> output = new ArrayList<>();
    final List<String> badRows = new ArrayList<>();
    final Map<String, MemoryState> state = new HashMap<>();
    long horizon = Long.MAX_VALUE;
    long clock;
    int largestBatch;
    StepPlan plan;

    private final Map<String, StreamResolver.Found> streams = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private Query query;

    /** A column named ts gives the ROWTIME. */
    Session stream(String name, String columnList) {
        List<Column> columns = COMPILER.columns(columnList);
        streams.put(
                name,
                new StreamResolver.Found(
                        new QualifiedName("test", name), columns, Column.indexOf(columns, "ts") < 0 ? null : "ts"));
        return this;
    }

    StepPlan compile(String sql) {
        StepPlan compiled = COMPILER.compile(
                        sql,
                        new Options(variables),
                        name -> streams.containsKey(name.name())
                                ? streams.get(name.name())
                                : new StreamResolver.Refused("no stream " + name))
                .query();
        return Json.read(Json.write(compiled), StepPlan.class);
    }

    Session pump(String sql) {
        state.clear();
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

    void evict() {
        checkpoint();
        query.statefulSteps().values().forEach(Stateful::evict);
    }

    void checkpoint() {
        query.statefulSteps().forEach((id, step) -> step.checkpoint(state.get(id)));
    }

    private void assemble() {
        QueryContext context = new QueryContext(
                step -> state.computeIfAbsent(step.id(), id -> new MemoryState()),
                (step, input, row, cause, message) -> badRows.add(cause + " " + message),
                () -> clock,
                clock,
                table -> {
                    throw new IllegalArgumentException("no table " + table);
                });
        query = Query.assemble(plan, context, this);
    }

    static List<String> stateShapes(StepPlan root) {
        return root.tree()
                .filter(step -> step.stateShape() != null)
                .map(step -> step.id() + ": " + step.stateShape())
                .toList();
    }

    StepPlan.Scan scan() {
        return (StepPlan.Scan)
                plan.tree().filter(StepPlan.Scan.class::isInstance).findFirst().orElseThrow();
    }

    /** Fills only the columns that the plan says it reads, and only every other row of the vectors. */
    void send(List<String> rows) {
        StepPlan.Scan scan = scan();
        Vector[] columns = Vector.of(scan.columns());
        int time = Column.indexOf(scan.columns(), "ts");
        long[] rowtimes = new long[2 * rows.size()];
        int[] places = IntStream.range(0, rows.size()).map(i -> 2 * i + 1).toArray();
        for (int i = 0; i < places.length; i++) {
            String[] values = rows.get(i).split("\\|", -1);
            rowtimes[places[i]] = time < 0 ? 0 : micros(values[time]);
            for (int column : scan.used()) {
                columns[column].reserve(rowtimes.length);
                if (values[column].strip().equals("NULL")) {
                    columns[column].setNull(places[i]);
                } else {
                    ValueText.parse(columns[column], places[i], values[column].strip());
                }
            }
        }
        query.entry(scan.id()).accept(new Batch(columns, rowtimes, places, places.length, horizon, Origins.NONE));
    }

    void watermark(long time) {
        query.entry(scan().id()).advance(time);
    }

    static long micros(String timestamp) {
        byte[] text = timestamp.strip().getBytes(UTF_8);
        return ValueText.parseLong(text, 0, text.length, SqlType.TIMESTAMP);
    }

    @Override
    public void accept(Batch batch) {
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
    public void advance(long watermark) {}
}
