package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes an expression much as SQL does, with no secret in it. State shapes are made of this text, so the text of an
 * expression must never change.
 */
public final class ExprText {
    private final List<Column> input;

    public ExprText(List<Column> input) {
        this.input = input;
    }

    public String of(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            return input.get(column.index()).name();
        }
        if (expr instanceof Expr.Literal literal) {
            return literal(literal);
        }
        if (expr instanceof Expr.FunctionCall call) {
            return call.name() + "(" + list(call.arguments()) + ")";
        }
        return expr instanceof Expr.Call call ? call(call) : "ROWTIME";
    }

    private String call(Expr.Call call) {
        if (call.operands().isEmpty()) {
            return call.operator() + "()";
        }
        Expr first = call.operands().get(0);
        return switch (call.operator()) {
            case ADD -> infix(call, "+");
            case SUBTRACT -> infix(call, "-");
            case MULTIPLY -> infix(call, "*");
            case DIVIDE -> infix(call, "/");
            case CONCAT -> infix(call, "||");
            case EQUAL -> infix(call, "=");
            case NOT_EQUAL -> infix(call, "<>");
            case LESS -> infix(call, "<");
            case LESS_OR_EQUAL -> infix(call, "<=");
            case GREATER -> infix(call, ">");
            case GREATER_OR_EQUAL -> infix(call, ">=");
            case AND, OR -> infix(call, call.operator().name());
            case CAST, TRY_CAST -> call.operator() + "(" + of(first) + " AS " + call.type() + ")";
            case CONVERT -> of(first);
            case ITEM -> of(first) + "[" + of(call.operands().get(1)) + "]";
            case FIELD ->
                of(first) + "."
                        + first.type()
                                .children()
                                .get(Integer.parseInt(of(call.operands().get(1))))
                                .name();
            default -> call.operator() + "(" + list(call.operands()) + ")";
        };
    }

    private String infix(Expr.Call call, String symbol) {
        return call.operands().stream().map(this::of).collect(Collectors.joining(" " + symbol + " ", "(", ")"));
    }

    private String list(List<Expr> items) {
        return items.stream().map(this::of).collect(Collectors.joining(", "));
    }

    private static String literal(Expr.Literal literal) {
        String value = literal.value();
        if (literal.secretVariable() != null) {
            return "$(" + literal.secretVariable() + ")";
        }
        if (value == null) {
            return "NULL";
        }
        return switch (literal.type().kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> value;
            // Double.toString differs between JDKs; the exact value does not.
            case REAL, DOUBLE -> new BigDecimal(Double.parseDouble(value)).round(MathContext.DECIMAL128) + "E0";
            case DECIMAL -> new BigDecimal(new BigInteger(value), literal.type().scale()).toPlainString();
            case BOOLEAN -> value.equals("1") ? "TRUE" : "FALSE";
            case CHAR, VARCHAR -> "'" + value.replace("'", "''") + "'";
            default -> literal.type() + " " + value;
        };
    }
}
