package io.pumphouse.local.sim;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.plan.TableScan;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small plans over a {@link Topic}'s records. */
public final class Plans {
    public static final List<Column> RECORD = List.of(
            Column.notNull("ts", SqlType.TIMESTAMP),
            Column.nullable("k", SqlType.VARCHAR),
            Column.nullable("n", SqlType.BIGINT));

    /** Time in these tests starts at the simulation's and may run days ahead of it. */
    public static final RowtimePlan EVENT_TIME =
            new RowtimePlan("ts", 5_000, 30_000, false, Duration.ofDays(30).toMillis());

    private Plans() {}

    public static ForeignPlan foreign(String name, String... options) {
        Map<String, OptionValue> values = new TreeMap<>(Map.of("NAME", new OptionValue(name, false, true)));
        for (int i = 0; i < options.length; i += 2) {
            values.put(options[i], new OptionValue(options[i + 1], options[i].equals("PASSWORD"), true));
        }
        return new ForeignPlan("sim", "SIM", new Options(values));
    }

    public static StreamPlan external(String name, String... options) {
        return external(name, EVENT_TIME, options);
    }

    public static StreamPlan external(String name, RowtimePlan rowtime, String... options) {
        return new StreamPlan(new QualifiedName("ns", name), RECORD, rowtime, foreign(name, options));
    }

    /** The queue of the {@link SimBroker}. */
    public static StreamPlan queue(List<Column> columns, RowtimePlan rowtime, String... options) {
        return new StreamPlan(
                new QualifiedName("ns", "queue"),
                columns,
                rowtime,
                new ForeignPlan("broker", "SIM", foreign("queue", options).options()));
    }

    public static StreamPlan inMemory(String name) {
        return new StreamPlan(new QualifiedName("ns", name), RECORD, RowtimePlan.ARRIVAL, null);
    }

    public static StepPlan scan(StreamPlan stream) {
        return new StepPlan.Scan(
                "scan",
                stream.name(),
                stream.columns(),
                IntStream.range(0, stream.columns().size()).boxed().toList());
    }

    public static Pump copy(String name, StreamPlan from, StreamPlan into) {
        return new Pump(name, from, scan(from), into);
    }

    /** The minute's start, the key, and the sum of n. */
    public static Pump totals(String name, StreamPlan from, StreamPlan into) {
        return aggregate(name, from, into, Aggregate.Kind.SUM);
    }

    public static Pump aggregate(String name, StreamPlan from, StreamPlan into, Aggregate.Kind kind) {
        List<Aggregate> calls = List.of(new Aggregate(kind, 2, null, SqlType.BIGINT));
        return new Pump(
                name,
                from,
                new StepPlan.TumblingAggregate(
                        "window", scan(from), TimeGrain.MINUTE, List.of(1), calls, RECORD, kind.name()),
                into);
    }

    /** Replaces n by {@code 100 / (n + offset)}. */
    public static Pump divide(String name, StreamPlan from, StreamPlan into, int offset) {
        Expr divisor = new Expr.Call(
                Operator.ADD,
                List.of(new Expr.ColumnRef(2, SqlType.BIGINT), new Expr.Literal("" + offset, SqlType.BIGINT)),
                SqlType.BIGINT);
        List<Expr> items = List.of(
                new Expr.ColumnRef(0, SqlType.TIMESTAMP),
                new Expr.ColumnRef(1, SqlType.VARCHAR),
                new Expr.Call(
                        Operator.DIVIDE, List.of(new Expr.Literal("100", SqlType.BIGINT), divisor), SqlType.BIGINT));
        return new Pump(name, from, new StepPlan.Calc("calc", scan(from), null, items, RECORD), into);
    }

    /** Copies the rows whose key a database does not have. */
    public static PumpPlan lookUp(String name, StreamPlan from, String table, StreamPlan into) {
        StreamPlan asked = new StreamPlan(
                new QualifiedName("ns", table),
                RECORD,
                RowtimePlan.ARRIVAL,
                new ForeignPlan("database", null, Options.NONE));
        StepPlan join = new TableJoin(
                "join",
                scan(from),
                new TableScan("table", asked.name(), RECORD),
                TableJoin.Kind.ANTI,
                List.of(1),
                List.of(1),
                null,
                Collections.nCopies(2, RECORD).stream().flatMap(List::stream).toList());
        List<Expr> items = IntStream.range(0, RECORD.size())
                .<Expr>mapToObj(i -> new Expr.ColumnRef(i, RECORD.get(i).type()))
                .toList();
        return new PumpPlan(
                MemberId.pump("ns", name),
                0,
                true,
                OnError.DEAD_LETTER,
                null,
                null,
                List.of(from),
                List.of(asked),
                new StepPlan.Calc("calc", join, null, items, RECORD),
                into,
                Options.NONE,
                List.of());
    }

    public static WriterPlan writer(String name, String stream, boolean running) {
        return writer(name, stream, running, 0, foreign(name));
    }

    public static WriterPlan writer(String name, String stream, boolean running, long epoch, ForeignPlan sink) {
        return new WriterPlan(
                MemberId.writer("ns", name),
                epoch,
                running,
                OnError.DEAD_LETTER,
                new QualifiedName("ns", stream),
                RECORD,
                sink);
    }

    /** Pumps go in start order. */
    public static PipelinePlan pipeline(MemberPlan... members) {
        return new PipelinePlan(
                Stream.of(members)
                        .filter(PumpPlan.class::isInstance)
                        .map(PumpPlan.class::cast)
                        .toList(),
                Stream.of(members)
                        .filter(WriterPlan.class::isInstance)
                        .map(WriterPlan.class::cast)
                        .toList());
    }

    /** Builds a pump's plan. */
    public static final class Pump {
        private final String name;
        private final StreamPlan from;
        private final StepPlan query;
        private final StreamPlan into;
        private long epoch;
        private OnError onError = OnError.DEAD_LETTER;
        private StartPosition start;
        private Long until;

        Pump(String name, StreamPlan from, StepPlan query, StreamPlan into) {
            this.name = name;
            this.from = from;
            this.query = query;
            this.into = into;
        }

        public Pump epoch(long value) {
            epoch = value;
            return this;
        }

        public Pump stopOnError() {
            onError = OnError.STOP;
            return this;
        }

        public Pump from(StartPosition position) {
            start = position;
            return this;
        }

        public Pump untilSecond(long second) {
            until = SimScheduler.START_MICROS + second * 1_000_000;
            return this;
        }

        public PumpPlan started() {
            return running(true);
        }

        public PumpPlan running(boolean running) {
            return new PumpPlan(
                    MemberId.pump("ns", name),
                    epoch,
                    running,
                    onError,
                    start,
                    until,
                    List.of(from),
                    query,
                    into,
                    Options.NONE);
        }
    }
}
