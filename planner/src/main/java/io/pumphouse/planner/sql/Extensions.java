package io.pumphouse.planner.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * Reads the expressions that Calcite's grammar lacks, which {@link Rewriter} spelled in terms of what it has. These need
 * no reader:
 *
 * <ul>
 *   <li>{@code STEP(x BY y)} is a call of STEP with two operands. HOP, HOP_START and HOP_END are plain calls too.
 *   <li>{@code FLOOR(t TO DAY AT TIME ZONE z)} is a call of {@link #AT_TIME_ZONE} on {@code FLOOR(t TO DAY)} and z. So are CEIL and STEP.
 *   <li>POSITION is a plain call, since Calcite takes only a simple operand before its IN.
 *   <li>{@code SUBSTRING(s SIMILAR p ESCAPE e)} is a call of {@link #SUBSTRING_SIMILAR} on s, p and e.
 *   <li>SUBSTRING with FROM has the operator {@code SqlStdOperatorTable.SUBSTRING}; with commas it is a plain call.
 * </ul>
 */
final class Extensions {
    static final String AT_TIME_ZONE = "AT TIME ZONE";
    static final String SUBSTRING_SIMILAR = "SUBSTRING SIMILAR";
    static final String FROM_LAST = "FROM LAST";
    static final String SESSION_ON = "SESSION ON";
    static final String START_WHEN = "START WHEN";
    static final String END_WHEN = "END WHEN";
    static final String TIMEOUT_AFTER = "TIMEOUT AFTER";

    /** Ends the name of a period predicate, so that it is the name of no column. */
    static final String PREDICATE = " ";

    /** @param keys those after SESSION ON are among them */
    record Keys(List<SqlNode> keys, @Nullable Session session) {}

    record Session(
            SqlNode where,
            @Nullable SqlNode startWhen,
            @Nullable SqlNode endWhen,
            @Nullable SqlNode timeout) {}

    /** A call without its FILTER and what follows its bracket, such as FROM LAST IGNORE NULLS. */
    record Modified(
            SqlCall call,
            boolean ignoreNulls,
            boolean fromLast,
            @Nullable SqlNode filter) {}

    /**
     * @param left a value, or a call of ROW for {@code (start, end)} and {@code PERIOD(start, end)}
     * @param name in upper case, such as OVERLAPS, EQUALS, LEADS or STRICTLY PRECEDES
     */
    record PeriodPredicate(SqlNode left, String name, SqlNode right) {}

    private Extensions() {}

    /** Reads the list of a GROUP BY or a PARTITION BY. */
    static Keys keys(SqlNodeList list) {
        List<SqlNode> keys = new ArrayList<>();
        Map<String, SqlNode> clauses = new HashMap<>();
        for (int i = 0; i < list.size(); i++) {
            SqlNode node = list.get(i);
            String clause = marker(node);
            if (!List.of(SESSION_ON, START_WHEN, END_WHEN, TIMEOUT_AFTER).contains(clause)) {
                keys.add(node);
            } else if (i + 1 == list.size()) {
                throw SqlException.at(node, "expected a value after " + clause);
            } else if (clauses.put(clause, clause.equals(SESSION_ON) ? node : list.get(++i)) != null) {
                throw SqlException.at(node, clause + " is given twice; remove one");
            }
        }
        SqlNode session = clauses.get(SESSION_ON);
        return new Keys(
                keys,
                session == null
                        ? null
                        : new Session(
                                session, clauses.get(START_WHEN), clauses.get(END_WHEN), clauses.get(TIMEOUT_AFTER)));
    }

    /** Reads an aggregate, or what precedes OVER. Any other call comes back as it is. */
    static Modified modified(SqlCall call) {
        boolean fromLast = call.getOperator().getName().equals(FROM_LAST);
        boolean wraps = fromLast || call.isA(Set.of(SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS, SqlKind.FILTER));
        if (!wraps || call.operandCount() == 0 || !(call.operand(0) instanceof SqlCall wrapped)) {
            return new Modified(call, false, false, null);
        }
        Modified inner = modified(wrapped);
        return new Modified(
                inner.call(),
                inner.ignoreNulls() || call.getKind() == SqlKind.IGNORE_NULLS,
                inner.fromLast() || fromLast,
                call.getKind() == SqlKind.FILTER ? call.operand(1) : inner.filter());
    }

    /** Reads a call of the kind CONTAINS, which every period predicate has. */
    static PeriodPredicate periodPredicate(SqlCall call) {
        if (call.operand(0) instanceof SqlCall inner
                && inner.getKind() == SqlKind.CONTAINS
                && marker(inner.operand(1)).endsWith(PREDICATE)) {
            return new PeriodPredicate(
                    inner.operand(0), marker(inner.operand(1)).strip(), call.operand(1));
        }
        throw SqlException.at(call, "put brackets around each side of the period predicate");
    }

    private static String marker(SqlNode node) {
        return node instanceof SqlIdentifier name && name.isSimple() && !name.isComponentQuoted(0)
                ? name.getSimple()
                : "";
    }
}
