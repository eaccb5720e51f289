package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** What follows OVER. The last four parts are those of a {@link SlidingAggregate.Frame}. */
record OverWindow(
        List<Expr> keys,
        @Nullable SessionClause session,
        boolean inRows,
        @Nullable Expr order,
        @Nullable Long from,
        long to) {
    private static final int MOST_ROWS = 1_000_000;

    static OverWindow of(SqlWindow written, Binder binder, Relation input) {
        Extensions.Keys partition = Extensions.keys(written.getPartitionList());
        List<Expr> keys = StepInputs.inOrder(
                partition.keys().stream().map(key -> Grouping.scalarKey(binder.bind(key), key)), input);
        SqlLiteral exclude = written.getExclude();
        if (!SqlWindow.isExcludeNoOthers(exclude)) {
            throw SqlException.at(written, "EXCLUDE is not supported; end the frame with AND 1 PRECEDING");
        }
        SqlNode lower = written.getLowerBound();
        SqlNode upper = written.getUpperBound();
        Long from = lower == null || SqlWindow.isUnboundedPreceding(lower) ? null : distance(lower, written, binder);
        long to = upper == null ? 0 : distance(upper, written, binder);
        if (from != null && from < to) {
            throw SqlException.at(written, "the frame starts after it ends; write the longer distance first");
        }
        Expr order = order(written, binder, input);
        boolean inRows = written.isRows() || (from == null && to == 0);
        Extensions.Session session = partition.session();
        return new OverWindow(
                keys,
                session == null ? null : SessionClause.of(session, binder),
                inRows,
                inRows ? null : order,
                from,
                to);
    }

    private static long distance(SqlNode bound, SqlWindow window, Binder binder) {
        if (SqlWindow.isCurrentRow(bound)) {
            return 0;
        }
        if (bound.getKind() != SqlKind.PRECEDING) {
            throw SqlException.at(
                    bound, "a frame cannot hold rows that have not come yet; bound it by PRECEDING or CURRENT ROW");
        }
        SqlNode amount = ((SqlCall) bound).operand(0);
        return window.isRows()
                ? WindowSizes.whole(amount, binder, "the number of ROWS", 0, MOST_ROWS)
                : WindowSizes.interval(amount, binder, "a RANGE");
    }

    /** Null for ROWTIME itself. */
    private static @Nullable Expr order(SqlWindow window, Binder binder, Relation input) {
        if (window.getOrderList().isEmpty()) {
            return null;
        }
        SqlNode key = window.getOrderList().get(0);
        boolean plain = window.getOrderList().size() == 1
                && !key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST));
        Expr time = plain ? new TimeKeys(input).onRowtime(binder.bind(key)) : null;
        if (time == null || !Types.isDated(time.type()) || !new Monotonic(input).rises(time)) {
            throw SqlException.at(
                    key,
                    "a window is ordered by ROWTIME alone, or by FLOOR, CEIL or STEP of it;"
                            + " to order by another time, select that AS ROWTIME in a subquery");
        }
        return time instanceof Expr.Rowtime ? null : Types.convert(time, SqlType.TIMESTAMP);
    }

    Stream<Expr> inputs() {
        return Stream.of(
                        keys.stream(),
                        Stream.ofNullable(order),
                        Stream.ofNullable(session).flatMap(SessionClause::inputs))
                .flatMap(Function.identity());
    }

    /** Windows with the same keys sort together. */
    String name(ExprText text) {
        return keys.stream()
                        .map(key -> text.of(key) + " " + key.type())
                        .collect(Collectors.joining(", ", "PARTITION BY (", ") "))
                + (session == null ? "" : session.name(text) + " ")
                + (order == null ? "" : "ORDER BY " + text.of(order) + " ")
                + (inRows ? "ROWS " : "RANGE ") + (from == null ? "UNBOUNDED" : show(from)) + " TO " + show(to);
    }

    private String show(long distance) {
        return inRows ? String.valueOf(distance) : StepInputs.duration(distance);
    }
}
