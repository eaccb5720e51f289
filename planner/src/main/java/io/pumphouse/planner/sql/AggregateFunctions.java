package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Aggregate.Kind;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Reads one call of an aggregate or analytic function, as an expression over the aggregates that the engine has. */
final class AggregateFunctions {
    static final List<String> NAMES = List.of(
            "ANY_VALUE",
            "APPROX_COUNT_DISTINCT",
            "ARRAY_AGG",
            "AVG",
            "BOOL_AND",
            "BOOL_OR",
            "COUNT",
            "COUNT_IF",
            "EVERY",
            "EXP_AVG",
            "FIRST_VALUE",
            "LAG",
            "LAST_VALUE",
            "LISTAGG",
            "MAX",
            "MAX_BY",
            "MIN",
            "MIN_BY",
            "NTH_VALUE",
            "ROW_NUMBER",
            "STDDEV",
            "STDDEV_POP",
            "STDDEV_SAMP",
            "STRING_AGG",
            "SUM",
            "VARIANCE",
            "VAR_POP",
            "VAR_SAMP");

    private static final Set<String> TAKE_DISTINCT = Set.of(
            "ARRAY_AGG",
            "AVG",
            "COUNT",
            "LISTAGG",
            "MAX",
            "MIN",
            "STDDEV",
            "STDDEV_POP",
            "STDDEV_SAMP",
            "STRING_AGG",
            "SUM",
            "VARIANCE",
            "VAR_POP",
            "VAR_SAMP");
    private static final int FURTHEST_VALUE = 10_000;
    private static final Expr ROWTIME = new Expr.Rowtime();

    private final Extensions.Modified written;
    private final SqlCall node;
    private final String name;
    private final Binder binder;
    private final @Nullable OverWindow window;
    private final Function<AggregateCall, Expr> resultOf;
    private final boolean distinct;
    private final @Nullable Expr filter;

    /** @param window null in a GROUP BY */
    AggregateFunctions(
            Extensions.Modified written,
            Binder binder,
            @Nullable OverWindow window,
            Function<AggregateCall, Expr> resultOf) {
        this.written = written;
        this.binder = binder;
        this.window = window;
        this.resultOf = resultOf;
        node = written.call();
        name = nameOf(node);
        SqlLiteral quantifier = node.getFunctionQuantifier();
        distinct = quantifier != null && !"ALL".equals(quantifier.toValue());
        SqlNode condition = written.filter();
        filter = condition == null ? null : binder.condition(condition);
    }

    static String nameOf(SqlCall call) {
        return call.getOperator().getName().toUpperCase(Locale.ROOT);
    }

    Expr bind() {
        refuseIf(distinct && !TAKE_DISTINCT.contains(name), "does not take DISTINCT");
        refuseIf(written.fromLast() && !name.equals("NTH_VALUE"), "does not take FROM LAST; NTH_VALUE does");
        refuseIf(
                distinct && !name.equals("MIN") && !name.equals("MAX") && keepsEveryRow(),
                "with DISTINCT would keep values for ever; give the window a RANGE or ROWS, or use APPROX_COUNT_DISTINCT");
        return switch (name) {
            case "COUNT" -> plain(Kind.COUNT, isStar() ? null : only(), SqlType.BIGINT, distinct);
            case "COUNT_IF" -> plain(Kind.COUNT, trueOrNull(truth()), SqlType.BIGINT, false);
            case "SUM" -> sum(Kind.SUM, Arithmetic::sum);
            case "AVG" -> sum(Kind.AVG, Arithmetic::mean);
            case "MIN", "MAX" -> extreme(Kind.valueOf(name), scalar(only()));
            case "BOOL_AND", "EVERY" -> extreme(Kind.MIN, truth());
            case "BOOL_OR" -> extreme(Kind.MAX, truth());
            case "VAR_POP", "VAR_SAMP", "STDDEV_POP", "STDDEV_SAMP" -> spread(Kind.valueOf(name));
            case "VARIANCE" -> spread(Kind.VAR_SAMP);
            case "STDDEV" -> spread(Kind.STDDEV_SAMP);
            case "FIRST_VALUE" -> picked(Kind.MIN_BY, only(), ROWTIME, !written.ignoreNulls());
            case "LAST_VALUE" -> picked(Kind.MAX_BY, only(), ROWTIME, !written.ignoreNulls());
            case "ANY_VALUE" -> picked(Kind.MIN_BY, only(), ROWTIME, false);
            case "MIN_BY", "MAX_BY" ->
                picked(Kind.valueOf(name), first(2, 2), scalar(argument(1)), !written.ignoreNulls());
            case "EXP_AVG" -> decayingMean();
            case "LISTAGG", "STRING_AGG" -> joined();
            case "ARRAY_AGG" -> array(only());
            case "APPROX_COUNT_DISTINCT" -> approximateCount(scalar(only()));
            case "NTH_VALUE" -> nth(written.fromLast(), first(2, 2), place(1));
            case "LAG" -> lag(first(1, 3));
            case "ROW_NUMBER" -> rowNumber();
            case "RANK", "DENSE_RANK" ->
                throw SqlException.at(node, name + " would need rows that have not come yet; use GROUP_RANK");
            case "LEAD" -> throw SqlException.at(node, "LEAD would need rows that have not come yet; use LAG");
            default ->
                throw SqlException.at(
                        node, name + " is not an aggregate function" + Names.hint(name, NAMES, "those are"));
        };
    }

    private Expr plain(Kind kind, @Nullable Expr argument, SqlType type, boolean once) {
        if (once && argument != null) {
            scalar(argument);
        }
        refuseIf(once && argument == null, "with DISTINCT needs a value, not *");
        return resultOf.apply(new AggregateCall(kind, argument, filter, type, null, once, false, null));
    }

    private Expr sum(Kind kind, UnaryOperator<SqlType> result) {
        Expr value = number(only());
        return plain(kind, value, result.apply(value.type()), distinct);
    }

    private Expr extreme(Kind kind, Expr value) {
        return plain(kind, value, value.type(), false);
    }

    private Expr spread(Kind kind) {
        return plain(kind, Types.convert(number(only()), SqlType.DOUBLE), SqlType.DOUBLE, distinct);
    }

    private Expr picked(Kind kind, Expr value, Expr by, boolean keepsNulls) {
        return resultOf.apply(new AggregateCall(kind, value, filter, value.type(), by, false, keepsNulls, null));
    }

    private Expr inOrder(Kind kind, Expr value, SqlType type, boolean keepsNulls, @Nullable String constant) {
        return resultOf.apply(new AggregateCall(kind, value, filter, type, ROWTIME, distinct, keepsNulls, constant));
    }

    private Expr decayingMean() {
        Expr value = Types.convert(number(first(2, 2)), SqlType.DOUBLE);
        long halfLife = WindowSizes.positiveInterval(node.operand(1), binder, "the half-life");
        return inOrder(Kind.EXP_AVG, value, SqlType.DOUBLE, false, String.valueOf(halfLife));
    }

    private Expr joined() {
        Expr value = Operators.cast(first(1, 2), SqlType.VARCHAR, node);
        String separator = node.operandCount() == 1 ? "," : WindowSizes.text(node.operand(1), binder, "the separator");
        return listed(Kind.LISTAGG, value, SqlType.VARCHAR, false, separator);
    }

    private Expr array(Expr value) {
        return listed(Kind.ARRAY_AGG, value, SqlType.array(value.type()), !written.ignoreNulls(), null);
    }

    private Expr listed(Kind kind, Expr value, SqlType type, boolean keepsNulls, @Nullable String separator) {
        refuseIf(keepsEveryRow(), "would keep values for ever; give the window a RANGE or ROWS");
        return inOrder(kind, value, type, keepsNulls, separator);
    }

    /** A frame keeps its rows in any case, so there the exact count is also the cheaper. */
    private Expr approximateCount(Expr value) {
        boolean exact = window != null && window.from() != null;
        return plain(exact ? Kind.COUNT : Kind.APPROX_COUNT_DISTINCT, value, SqlType.BIGINT, exact);
    }

    private Expr nth(boolean fromLast, Expr value, long n) {
        requireWindow();
        Kind kind = fromLast ? Kind.NTH_FROM_LAST : Kind.NTH_FROM_FIRST;
        return inOrder(kind, value, value.type(), !written.ignoreNulls(), String.valueOf(n));
    }

    private Expr lag(Expr value) {
        refuseIf(
                requireWindow().to() != 0 || filter != null,
                "counts back from the current row, which its frame must hold; use NTH_VALUE ... FROM LAST");
        long back = node.operandCount() == 1 ? 1 : place(0);
        Expr lagged = fromLastOrDefault(value, back + 1);
        // Where NULLs are ignored, a row that has one is not the last of the values that count.
        return written.ignoreNulls() && back > 0
                ? Operators.choose(
                        List.of(Operators.test(Operator.IS_NULL, value), fromLastOrDefault(value, back), lagged), node)
                : lagged;
    }

    private Expr fromLastOrDefault(Expr value, long n) {
        Expr found = nth(true, value, n);
        if (node.operandCount() < 3) {
            return found;
        }
        Expr count = plain(Kind.COUNT, written.ignoreNulls() ? value : null, SqlType.BIGINT, false);
        Expr enough = Operators.compare(
                Operator.GREATER_OR_EQUAL, List.of(count, new Expr.Literal(String.valueOf(n), SqlType.BIGINT)), node);
        return Operators.choose(List.of(enough, found, argument(2)), node);
    }

    private Expr rowNumber() {
        refuseIf(node.operandCount() > 0, "takes no arguments");
        refuseIf(
                requireWindow().from() != null || requireWindow().to() != 0,
                "counts a whole partition, so it takes no RANGE or ROWS; COUNT(*) counts a frame");
        return plain(Kind.COUNT, null, SqlType.BIGINT, false);
    }

    private OverWindow requireWindow() {
        refuseIf(window == null, "needs OVER and a window");
        return requireNonNull(window);
    }

    private boolean keepsEveryRow() {
        return window != null && window.from() == null && window.session() == null;
    }

    private long place(int least) {
        return WindowSizes.whole(node.operand(1), binder, "the second argument of " + name, least, FURTHEST_VALUE);
    }

    private boolean isStar() {
        return node.operandCount() == 1
                && node.operand(0) instanceof SqlIdentifier star
                && star.isStar()
                && star.names.size() == 1;
    }

    private Expr only() {
        return first(1, 1);
    }

    /** The first argument, of so many. */
    private Expr first(int least, int most) {
        refuseIf(
                node.operandCount() < least || node.operandCount() > most,
                most == 1
                        ? "takes one argument"
                        : "takes " + (least == most ? "" : least + " to ") + most + " arguments");
        return argument(0);
    }

    private Expr argument(int place) {
        return binder.bind(node.operand(place));
    }

    private Expr truth() {
        return Operators.expect(only(), SqlType.BOOLEAN, node);
    }

    private Expr trueOrNull(Expr condition) {
        return Operators.choose(
                List.of(condition, new Expr.Literal("1", SqlType.BOOLEAN), new Expr.Literal(null, SqlType.BOOLEAN)),
                node);
    }

    private Expr number(Expr value) {
        refuseIf(!Types.isNumber(value.type()), "needs a number, not " + Types.show(value.type()));
        return value;
    }

    private Expr scalar(Expr value) {
        refuseIf(value.type().kind().isNested(), "needs a scalar, not " + Types.show(value.type()));
        return value;
    }

    private void refuseIf(boolean wrong, String why) {
        if (wrong) {
            throw SqlException.at(node, name + " " + why);
        }
    }
}
