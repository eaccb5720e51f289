package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** How much SQL is accepted. The engine's generated class fits the JVM's limits for anything within these. */
final class Limits {
    static final int CHARACTERS = 256 * 1024;
    static final int TOKENS = 20_000;
    /** Calcite's lexer rereads a run such as 1-1-1 from each of its tokens. */
    static final int TOKENS_WITHOUT_A_BLANK = 600;

    static final int NESTING = 50;
    static final int INPUTS = 64;

    /** SELECTs and the like, with a query of WITH counted at each use. */
    static final int QUERIES = 300;

    static final int WITHIN_DAYS = 366;
    static final int COLUMNS = 1_000;
    static final int PARSED_FIELDS = 500;
    static final int NAME_LENGTH = 128;
    static final int EXPRESSION_DEPTH = 256;
    static final int EXPRESSION_PARTS = 4_500;
    /** A list of literals for IN is one object at run time. */
    private static final int LISTED_LITERALS_PER_PART = 10;

    private double parts;

    /** Counts an expression as it will run, with what it takes from subqueries written out. */
    void count(Expr expr, SqlNode where) {
        count(expr, 1, where);
    }

    private void count(Expr expr, int depth, SqlNode where) {
        if (depth > EXPRESSION_DEPTH) {
            throw tooDeep(where);
        }
        if (++parts > EXPRESSION_PARTS) {
            throw tooLarge(where);
        }
        List<Expr> children = expr.children();
        if (expr.type().kind().isNested() && !children.isEmpty()) {
            new Limits().count(expr.type(), 1, where);
        }
        if (expr instanceof Expr.Call call
                && call.operator() == Operator.IN
                && children.stream().skip(1).allMatch(Expr.Literal.class::isInstance)) {
            parts += (double) children.size() / LISTED_LITERALS_PER_PART;
            children = children.subList(0, 1);
        }
        children.forEach(child -> count(child, depth + 1, where));
    }

    /** A type can double in each query of a chain, although each expression is small. */
    private void count(SqlType type, int depth, SqlNode where) {
        if (depth > EXPRESSION_DEPTH || ++parts > TOKENS) {
            throw SqlException.at(
                    where, "the value's type is too large; put fewer rows, arrays and maps in each other");
        }
        type.children().forEach(child -> count(child.type(), depth + 1, where));
    }

    static SqlException tooManyInputs(SqlNode where) {
        return SqlException.at(where, "a pump may read at most " + INPUTS + " inputs; split it between pumps");
    }

    static SqlException tooManyQueries(SqlNode where) {
        return SqlException.at(
                where, "the SQL has over " + QUERIES + " queries, counting each use of WITH; split it between pumps");
    }

    static SqlException tooDeep(SqlNode where) {
        return SqlException.at(
                where, "the expression is over " + EXPRESSION_DEPTH + " operators deep; split it between pumps");
    }

    static SqlException tooLarge(SqlNode where) {
        return SqlException.at(
                where, "the SELECT has over " + EXPRESSION_PARTS + " operators and operands; split it between pumps");
    }
}
