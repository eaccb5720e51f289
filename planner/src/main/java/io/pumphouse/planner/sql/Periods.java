package io.pumphouse.planner.sql;

import static io.pumphouse.model.plan.Operator.EQUAL;
import static io.pumphouse.model.plan.Operator.LESS;
import static io.pumphouse.model.plan.Operator.LESS_OR_EQUAL;
import static io.pumphouse.model.plan.Operator.NOT_EQUAL;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Plans a period predicate as comparisons. A period holds its start, and not its end. */
final class Periods {
    private record Span(Expr start, Expr end) {}

    private final Binder binder;
    private final SqlCall call;

    Periods(Binder binder, SqlCall call) {
        this.binder = binder;
        this.call = call;
    }

    /** In a chain, each period is the right side of one predicate and the left of the next. */
    Expr plan() {
        Extensions.PeriodPredicate predicate = Extensions.periodPredicate(call);
        if (predicate.left() instanceof SqlCall earlier && earlier.getKind() == SqlKind.CONTAINS) {
            Expr first = binder.bind(earlier);
            return both(first, relate(span(Extensions.periodPredicate(earlier).right()), predicate));
        }
        return relate(span(predicate.left()), predicate);
    }

    private Expr relate(Span a, Extensions.PeriodPredicate predicate) {
        String name = predicate.name();
        if (name.equals("CONTAINS") && predicate.right().getKind() != SqlKind.ROW) {
            Expr time = binder.bind(predicate.right());
            return both(is(a.start, LESS_OR_EQUAL, time), is(time, LESS, a.end));
        }
        Span b = span(predicate.right());
        return switch (name) {
            case "CONTAINS" -> both(is(a.start, LESS_OR_EQUAL, b.start), is(b.end, LESS_OR_EQUAL, a.end));
            case "STRICTLY CONTAINS" -> both(is(a.start, LESS, b.start), is(b.end, LESS, a.end));
            case "OVERLAPS" -> overlap(a, b);
            case "STRICTLY OVERLAPS" ->
                both(overlap(a, b), both(is(a.start, NOT_EQUAL, b.start), is(a.end, NOT_EQUAL, b.end)));
            case "EQUALS" -> both(is(a.start, EQUAL, b.start), is(a.end, EQUAL, b.end));
            case "PRECEDES" -> is(a.end, LESS_OR_EQUAL, b.start);
            case "STRICTLY PRECEDES" -> is(a.end, LESS, b.start);
            case "IMMEDIATELY PRECEDES" -> is(a.end, EQUAL, b.start);
            case "SUCCEEDS" -> is(b.end, LESS_OR_EQUAL, a.start);
            case "STRICTLY SUCCEEDS" -> is(b.end, LESS, a.start);
            case "IMMEDIATELY SUCCEEDS" -> is(b.end, EQUAL, a.start);
            case "LEADS" -> is(a.start, LESS, b.start);
            case "STRICTLY LEADS" -> both(is(a.start, LESS, b.start), is(a.end, NOT_EQUAL, b.end));
            case "IMMEDIATELY LEADS" -> both(is(a.start, LESS, b.start), is(a.end, EQUAL, b.end));
            case "LAGS" -> is(b.end, LESS, a.end);
            case "STRICTLY LAGS" -> both(is(b.end, LESS, a.end), is(a.start, NOT_EQUAL, b.start));
            case "IMMEDIATELY LAGS" -> both(is(b.end, LESS, a.end), is(a.start, EQUAL, b.start));
            default -> throw SqlException.at(call, "there is no predicate " + name + "; leave out its first word");
        };
    }

    private Expr overlap(Span a, Span b) {
        return both(is(a.start, LESS, b.end), is(b.start, LESS, a.end));
    }

    private Span span(SqlNode node) {
        if (!(node instanceof SqlCall pair) || pair.getKind() != SqlKind.ROW || pair.operandCount() != 2) {
            throw SqlException.at(node, "expected a period: (start, end) or (start, interval)");
        }
        Expr start = binder.bind(pair.operand(0));
        Expr end = binder.bind(pair.operand(1));
        return new Span(start, Types.isInterval(end.type()) ? Arithmetic.binary(Operator.ADD, start, end, node) : end);
    }

    private Expr is(Expr left, Operator comparison, Expr right) {
        return Operators.compare(comparison, List.of(left, right), call);
    }

    private static Expr both(Expr first, Expr second) {
        return Operators.test(Operator.AND, first, second);
    }
}
