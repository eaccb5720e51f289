package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates and analytic functions of one SELECT. While its expressions are bound, each is a column beyond the
 * input's own.
 */
final class Grouping {
    static final String NEEDS_WINDOW =
            "a stream never ends, so it is grouped by windows of time; add FLOOR(ROWTIME TO MINUTE), or another unit, to GROUP BY";

    private static final Set<String> HOP_NAMES = Set.of("HOP", "HOP_START", "HOP_END");

    /** What such a column stands for. */
    sealed interface Pending {}

    record Grouped(AggregateCall call) implements Pending {}

    record Analytic(AggregateCall call, OverWindow window) implements Pending {}

    record HopEdge(GroupWindow.Hop hop, boolean end) implements Pending {}

    final Relation input;
    final ExprText text;
    private final Environment environment;
    private final int inputWidth;
    private final Limits limits = new Limits();
    private final List<Pending> pending = new ArrayList<>();
    private final List<SqlNode> sources = new ArrayList<>();
    private final IdentityHashMap<Expr, SqlIdentifier> names = new IdentityHashMap<>();

    Grouping(Relation input, Environment environment) {
        this.input = input;
        this.environment = environment;
        inputWidth = input.input().columns().size();
        text = new ExprText(input.input().columns());
    }

    /** Whether a call is one for {@link #bind}. */
    static boolean takes(SqlCall call) {
        SqlCall bare = Extensions.modified(call).call();
        String name = AggregateFunctions.nameOf(bare);
        return !bare.equals(call)
                || call.getKind() == SqlKind.OVER
                || AggregateFunctions.NAMES.contains(name)
                || HOP_NAMES.contains(name);
    }

    /** The fault of such a call where there is no grouping. */
    static SqlException misplaced(SqlCall call) {
        if (call.getKind() == SqlKind.OVER) {
            return SqlException.at(
                    call,
                    "OVER is allowed only in the select list, and not inside an aggregate; compute it in a subquery");
        }
        String name = AggregateFunctions.nameOf(Extensions.modified(call).call());
        return SqlException.at(
                call,
                name.equals("HOP")
                        ? "HOP is allowed only as a key of GROUP BY; select HOP_START or HOP_END"
                        : name + " is allowed only in the select list and in HAVING, and not inside another aggregate");
    }

    /** @param binder for the arguments */
    Expr bind(SqlCall call, Binder binder) {
        String name = AggregateFunctions.nameOf(call);
        if (name.equals("HOP")) {
            throw misplaced(call);
        }
        if (HOP_NAMES.contains(name)) {
            HopEdge edge = new HopEdge(GroupWindow.Hop.of(call, binder, input), name.equals("HOP_END"));
            return column(edge, SqlType.TIMESTAMP, call);
        }
        boolean over = call.getKind() == SqlKind.OVER;
        if (!((over ? call.operand(0) : call) instanceof SqlCall function)) {
            throw SqlException.at(call, "OVER must follow a function, such as SUM(x)");
        }
        OverWindow window = over ? OverWindow.of(environment.window(call.operand(1)), binder, input) : null;
        return new AggregateFunctions(Extensions.modified(function), binder, window, aggregate -> {
                    Pending use = window == null ? new Grouped(aggregate) : new Analytic(aggregate, window);
                    if (!pending.contains(use)) {
                        aggregate.inputs().forEach(value -> limits.count(value, call));
                        Stream.ofNullable(window)
                                .flatMap(OverWindow::inputs)
                                .forEach(value -> limits.count(value, call));
                    }
                    return column(use, aggregate.type(), call);
                })
                .bind();
    }

    private Expr column(Pending use, SqlType type, SqlNode where) {
        if (!pending.contains(use)) {
            pending.add(use);
            sources.add(where);
        }
        return new Expr.ColumnRef(inputWidth + pending.indexOf(use), type);
    }

    /** What an expression stands for, if it is one of the columns beyond the input's. */
    @Nullable
    Pending pending(Expr expr) {
        return expr instanceof Expr.ColumnRef column && column.index() >= inputWidth
                ? pending.get(column.index() - inputWidth)
                : null;
    }

    <T extends Pending> Stream<T> all(Class<T> kind) {
        return pending.stream().filter(kind::isInstance).map(kind::cast);
    }

    void refuse(Predicate<Pending> wrong, String message) {
        for (int i = 0; i < pending.size(); i++) {
            if (wrong.test(pending.get(i))) {
                throw SqlException.at(sources.get(i), message);
            }
        }
    }

    /** Remembers how a value was written, for the message if it turns out not to be grouped. */
    void noteName(Expr value, SqlIdentifier identifier) {
        names.put(value, identifier);
    }

    @Nullable
    SqlIdentifier writtenAs(Expr value) {
        return names.get(value);
    }

    /** Checks an item of GROUP BY. */
    Expr key(Expr key, SqlNode where) {
        limits.count(key, where);
        BitSet used = new BitSet();
        key.markColumns(used);
        if (used.length() > inputWidth) {
            throw SqlException.at(where, "GROUP BY cannot hold an aggregate");
        }
        return scalarKey(key, where);
    }

    static Expr scalarKey(Expr key, SqlNode where) {
        if (key.type().kind().isNested()) {
            throw SqlException.at(where, "cannot group by " + key.type() + "; group by its parts");
        }
        return key;
    }
}
