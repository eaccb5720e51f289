package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Takes a condition apart at its ANDs, and puts it together again. */
final class Conjuncts {
    private Conjuncts() {}

    /** A long chain is as deep as it is long, so it is walked in a loop. */
    static List<SqlNode> of(@Nullable SqlNode condition) {
        List<SqlNode> terms = new ArrayList<>();
        Deque<SqlNode> rest = new ArrayDeque<>(condition == null ? List.<SqlNode>of() : List.of(condition));
        while (!rest.isEmpty()) {
            SqlNode next = rest.pop();
            if (next.getKind() == SqlKind.AND) {
                rest.push(((SqlCall) next).operand(1));
                rest.push(((SqlCall) next).operand(0));
            } else {
                terms.add(next);
            }
        }
        return terms;
    }

    static List<Expr> of(Expr condition) {
        return condition instanceof Expr.Call call && call.operator() == Operator.AND
                ? call.operands().stream().flatMap(term -> of(term).stream()).toList()
                : List.of(condition);
    }

    static @Nullable Expr all(List<Expr> terms) {
        if (terms.size() > 1) {
            return Operators.test(Operator.AND, terms.toArray(Expr[]::new));
        }
        return terms.isEmpty() ? null : terms.get(0);
    }
}
