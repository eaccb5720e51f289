package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates and the GROUP BY of one SELECT. While its expressions are bound, an aggregate is a column beyond the
 * input's own. Keys and aggregates are planned in the order of their text, so reordering them keeps the state.
 */
final class Grouping {
    static final String NEEDS_WINDOW =
            "a stream never ends, so it is grouped by windows of time; add FLOOR(ROWTIME TO MINUTE), or another unit, to GROUP BY";

    private record Call(
            Aggregate.Kind kind,
            @Nullable Expr argument,
            @Nullable Expr filter,
            SqlType type) {}

    private final Relation input;
    private final int inputWidth;
    private final ExprText text;
    private final Limits limits = new Limits();
    private final List<Call> calls = new ArrayList<>();
    private final IdentityHashMap<Expr, SqlIdentifier> names = new IdentityHashMap<>();
    private @Nullable SqlNode firstAggregate;

    Grouping(Relation input) {
        this.input = input;
        inputWidth = input.input().columns().size();
        text = new ExprText(input.input().columns());
    }

    static Optional<Aggregate.Kind> kind(String name) {
        return Stream.of(Aggregate.Kind.values())
                .filter(kind -> kind.name().equals(name))
                .findFirst();
    }

    /** Remembers how a value was written, for the message if it turns out not to be grouped. */
    void noteName(Expr value, SqlIdentifier identifier) {
        names.put(value, identifier);
    }

    /** For a SELECT that has no GROUP BY. */
    void requireNoAggregates() {
        if (firstAggregate != null) {
            throw SqlException.at(firstAggregate, NEEDS_WINDOW);
        }
    }

    Expr aggregate(Aggregate.Kind kind, SqlCall node, Binder binder, @Nullable SqlNode filter) {
        if (node.operandCount() != 1) {
            throw SqlException.at(node, kind + " takes one argument");
        }
        boolean everyRow = kind == Aggregate.Kind.COUNT
                && node.operand(0) instanceof SqlIdentifier star
                && star.isStar()
                && star.names.size() == 1;
        Expr argument = everyRow ? null : counted(binder.bind(node.operand(0)), node);
        SqlType type = argument == null ? SqlType.BIGINT : resultType(kind, argument.type(), node);
        Call call = new Call(kind, argument, filter == null ? null : counted(binder.condition(filter), node), type);
        if (!calls.contains(call)) {
            calls.add(call);
        }
        firstAggregate = Objects.requireNonNullElse(firstAggregate, node);
        return new Expr.ColumnRef(inputWidth + calls.indexOf(call), type);
    }

    private Expr counted(Expr expr, SqlNode where) {
        limits.count(expr, where);
        return expr;
    }

    private static SqlType resultType(Aggregate.Kind kind, SqlType argument, SqlNode where) {
        boolean adds = kind == Aggregate.Kind.SUM || kind == Aggregate.Kind.AVG;
        if (adds
                ? !Types.isNumber(argument)
                : kind != Aggregate.Kind.COUNT && argument.kind().isNested()) {
            throw SqlException.at(
                    where, kind + " needs " + (adds ? "a number" : "a scalar") + ", not " + Types.show(argument));
        }
        return switch (kind) {
            case COUNT -> SqlType.BIGINT;
            case SUM -> Arithmetic.sum(argument);
            case AVG -> Arithmetic.mean(argument);
            case MIN, MAX -> argument;
        };
    }

    /** Checks an item of GROUP BY. */
    Expr key(Expr key, SqlNode where) {
        BitSet used = new BitSet();
        Relation.markColumns(counted(key, where), used);
        if (used.length() > inputWidth) {
            throw SqlException.at(where, "GROUP BY cannot hold an aggregate");
        }
        if (key.type().kind().isNested()) {
            throw SqlException.at(where, "cannot group by " + key.type() + "; group by its parts");
        }
        return key;
    }

    /** Plans the window, and returns the select items and HAVING as expressions over its results. */
    Relation plan(List<Expr> groupBy, List<Relation.Item> items, @Nullable Expr having, SqlNode where) {
        TimeGrain window = groupBy.stream()
                .flatMap(key -> windowOf(key).stream())
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> SqlException.at(where, NEEDS_WINDOW));
        List<Expr> keys = groupBy.stream()
                .filter(key -> !windowOf(key).equals(Optional.of(window)))
                .distinct()
                .sorted(Comparator.comparing(text::of))
                .toList();
        List<Call> ordered =
                calls.stream().sorted(Comparator.comparing(this::name)).toList();
        Results results = new Results(window, keys, ordered);
        return new Relation(
                step(window, keys, ordered, where),
                -1,
                having == null ? null : results.rewrite(having, where, false),
                items.stream()
                        .map(item -> new Relation.Item(
                                item.name(), results.rewrite(item.value(), item.source(), false), item.source()))
                        .toList());
    }

    private Optional<TimeGrain> windowOf(Expr key) {
        return key instanceof Expr.Call call
                        && call.operator() == Operator.FLOOR
                        && call.operands().size() == 2
                        && input.isRowtime(call.operands().get(0))
                ? Optional.ofNullable(((Expr.Literal) call.operands().get(1)).value())
                        .map(TimeGrain::valueOf)
                : Optional.empty();
    }

    private StepPlan step(TimeGrain window, List<Expr> keys, List<Call> ordered, SqlNode where) {
        List<Expr> inputs = Stream.concat(
                        keys.stream(),
                        ordered.stream()
                                .flatMap(call -> Stream.concat(
                                        Stream.ofNullable(call.argument()), Stream.ofNullable(call.filter()))))
                .distinct()
                .toList();
        List<Column> inputColumns = inputs.stream()
                .map(expr -> Column.nullable(text.of(expr), expr.type()))
                .toList();
        List<Integer> keyPlaces = IntStream.range(0, keys.size()).boxed().toList();
        StepPlan exchange =
                new StepPlan.Exchange(input.stepId("exchange"), input.calc(inputs, inputColumns, where), keyPlaces);

        List<Column> columns =
                new ArrayList<>(List.of(Column.notNull("FLOOR(ROWTIME TO " + window + ")", SqlType.TIMESTAMP)));
        columns.addAll(inputColumns.subList(0, keys.size()));
        List<Aggregate> aggregates = new ArrayList<>();
        for (Call call : ordered) {
            columns.add(Column.nullable(name(call), call.type()));
            aggregates.add(new Aggregate(
                    call.kind(),
                    call.argument() == null ? null : inputs.indexOf(call.argument()),
                    call.filter() == null ? null : inputs.indexOf(call.filter()),
                    call.type()));
        }
        return new StepPlan.TumblingAggregate(
                input.stepId("window"),
                exchange,
                window,
                keyPlaces,
                List.copyOf(aggregates),
                List.copyOf(columns),
                shape(columns, ordered));
    }

    /** A stored sum means nothing without the scale of its argument, and AVG's own type does not tell that. */
    private static String shape(List<Column> columns, List<Call> ordered) {
        int firstCall = columns.size() - ordered.size();
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    Call call = i < firstCall ? null : ordered.get(i - firstCall);
                    SqlType held = call == null || call.argument() == null || call.kind() == Aggregate.Kind.COUNT
                            ? columns.get(i).type()
                            : call.argument().type();
                    return columns.get(i).name() + " " + held;
                })
                .collect(Collectors.joining(", "));
    }

    private String name(Call call) {
        return call.kind() + "(" + (call.argument() == null ? "*" : text.of(call.argument())) + ")"
                + (call.filter() == null ? "" : " FILTER (WHERE " + text.of(call.filter()) + ")");
    }

    /** The columns that the window gives: its start, the keys, then the aggregates. */
    private final class Results {
        private final TimeGrain window;
        private final List<Expr> keys;
        private final List<Call> ordered;

        Results(TimeGrain window, List<Expr> keys, List<Call> ordered) {
            this.window = window;
            this.keys = keys;
            this.ordered = ordered;
        }

        /** @param named {@code where} is the name that this expression, or one around it, was written as */
        Expr rewrite(Expr expr, SqlNode where, boolean named) {
            SqlIdentifier name = named ? null : names.get(expr);
            SqlNode blamed = name == null ? where : name;
            if (windowOf(expr).equals(Optional.of(window))) {
                return Types.convert(new Expr.ColumnRef(0, SqlType.TIMESTAMP), expr.type());
            }
            if (keys.contains(expr)) {
                return new Expr.ColumnRef(1 + keys.indexOf(expr), expr.type());
            }
            if (expr instanceof Expr.ColumnRef column && column.index() >= inputWidth) {
                return new Expr.ColumnRef(
                        1 + keys.size() + ordered.indexOf(calls.get(column.index() - inputWidth)), expr.type());
            }
            // An unqualified ROWTIME is that of the result: the window's end.
            if (expr instanceof Expr.Literal
                    || (expr instanceof Expr.Rowtime
                            && blamed instanceof SqlIdentifier id
                            && id.isSimple()
                            && id.getSimple().equalsIgnoreCase(Relation.ROWTIME))) {
                return expr;
            }
            List<Expr> children = expr.children().stream()
                    .map(child -> rewrite(child, blamed, named || name != null))
                    .toList();
            if (expr instanceof Expr.Call call) {
                return new Expr.Call(call.operator(), children, call.type());
            }
            if (expr instanceof Expr.FunctionCall call) {
                return new Expr.FunctionCall(call.name(), children, call.type());
            }
            String shown =
                    blamed instanceof SqlIdentifier id && !id.isStar() ? String.join(".", id.names) : text.of(expr);
            throw SqlException.at(
                    blamed,
                    shown + " differs within a group; add it to GROUP BY, or use an aggregate such as MAX(" + shown
                            + ")");
        }
    }
}
