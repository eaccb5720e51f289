package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.plan.WindowJoin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/**
 * The OVER of one side of a join.
 *
 * @param from where a RANGE starts, in microseconds after the time of the other side's row
 * @param to where it ends
 * @param count set for ROWS
 * @param partition the keys that ROWS are counted by
 */
record JoinFrame(long from, long to, WindowJoin.@Nullable Count count, Map<Expr, SqlNode> partition) {
    static final long LONGEST_MICROS = 36_500 * TimeGrain.MICROS_PER_DAY;

    private static final int MOST_ROWS = 10_000;
    private static final String BOUNDED = "a join would hold every row for ever; give OVER a frame such as"
            + " RANGE INTERVAL '1' HOUR PRECEDING, or PARTITION BY key ROWS CURRENT ROW for each key's newest row";

    static JoinFrame of(Syntax.Source source, Scope side, QueryPlanner planner, Environment environment) {
        if (!(source instanceof Syntax.Windowed windowed)) {
            return new JoinFrame(0, 0, null, Map.of());
        }
        SqlWindow window = environment.window(windowed.window());
        Binder binder = planner.binder(side, null);
        if (window.getLowerBound() == null && window.getUpperBound() == null) {
            throw SqlException.at(windowed.where(), BOUNDED);
        }
        SqlNode current = SqlWindow.createCurrentRow(window.getParserPosition());
        SqlNode lower = Objects.requireNonNullElse(window.getLowerBound(), current);
        SqlNode upper = Objects.requireNonNullElse(window.getUpperBound(), current);
        for (SqlNode key : window.getOrderList()) {
            if (key.getKind() == SqlKind.DESCENDING || !side.relation().isRowtime(binder.bind(key))) {
                throw SqlException.at(key, "a join's window is in order of ROWTIME; remove ORDER BY");
            }
        }
        if (!SqlWindow.isExcludeNoOthers(window.getExclude())) {
            throw SqlException.notSupported(window, "EXCLUDE");
        }
        Extensions.Keys keys = Extensions.keys(window.getPartitionList());
        Map<Expr, SqlNode> partition = new LinkedHashMap<>();
        keys.keys().forEach(key -> partition.put(binder.bind(key), key));
        return window.isRows()
                ? rows(lower, upper, keys.session(), partition, binder)
                : range(lower, upper, keys.session(), binder);
    }

    /** A row's time alone says whether it is in a RANGE, so a partition makes no difference. */
    private static JoinFrame range(SqlNode lower, SqlNode upper, Extensions.@Nullable Session session, Binder binder) {
        if (session != null) {
            throw SqlException.at(session.where(), "a session in a join counts rows; write ROWS CURRENT ROW");
        }
        long from = offset(lower, binder);
        long to = offset(upper, binder);
        if (from > to) {
            throw SqlException.at(lower, "the frame starts after it ends; swap its bounds");
        }
        return new JoinFrame(from, to, null, Map.of());
    }

    private static long offset(SqlNode bound, Binder binder) {
        if (SqlWindow.isCurrentRow(bound)) {
            return 0;
        }
        long micros = micros(amount(bound), binder);
        return bound.getKind() == SqlKind.PRECEDING ? -micros : micros;
    }

    private static SqlNode amount(SqlNode bound) {
        if (!(bound instanceof SqlCall call)) {
            throw SqlException.at(bound, BOUNDED);
        }
        return call.operand(0);
    }

    private static long micros(SqlNode interval, Binder binder) {
        Long micros = TimeBounds.micros(binder.bind(interval));
        if (micros == null || micros < 0) {
            throw SqlException.at(
                    interval,
                    "expected an INTERVAL of days or less, from none to 100 years, such as INTERVAL '5' MINUTE");
        }
        return micros;
    }

    private static JoinFrame rows(
            SqlNode lower,
            SqlNode upper,
            Extensions.@Nullable Session session,
            Map<Expr, SqlNode> partition,
            Binder binder) {
        if (lower.getKind() == SqlKind.FOLLOWING || !SqlWindow.isCurrentRow(upper)) {
            throw SqlException.at(lower, "in a join, ROWS end at the current row; write ROWS n PRECEDING");
        }
        int earlier = SqlWindow.isCurrentRow(lower)
                ? 0
                : (int) WindowSizes.whole(amount(lower), binder, "in a join, the number of ROWS", 0, MOST_ROWS);
        Long timeout = session == null ? null : timeout(session, binder);
        return new JoinFrame(0, 0, new WindowJoin.Count(earlier + 1, !partition.isEmpty(), timeout), partition);
    }

    private static long timeout(Extensions.Session session, Binder binder) {
        SqlNode timeout = session.timeout();
        long micros = timeout == null ? 0 : micros(timeout, binder);
        if (micros == 0 || session.startWhen() != null || session.endWhen() != null) {
            throw SqlException.at(
                    session.where(),
                    "a session in a join ends only by time; write SESSION ON key TIMEOUT AFTER INTERVAL '1' HOUR");
        }
        return micros;
    }

    /** Whether rows with different keys have nothing to do with each other. */
    boolean spreads() {
        return count == null || count.byKey();
    }

    /** The equalities that are this frame's partition. */
    List<JoinCondition.Key> partitionKeys(List<JoinCondition.Key> equalities, Function<JoinCondition.Key, Expr> own) {
        partition.forEach((value, where) -> {
            if (equalities.stream()
                    .noneMatch(key -> TimeBounds.bare(own.apply(key)).equals(value))) {
                throw SqlException.at(
                        where, "rows are found by this key, so the join must say what it equals; add that to ON");
            }
        });
        return equalities.stream()
                .filter(key -> partition.containsKey(TimeBounds.bare(own.apply(key))))
                .toList();
    }
}
