package io.pumphouse.engine.expression;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The code of comparisons, and of the operators that have their own rules for NULL. */
final class LogicCode {
    private final ExprCode code;

    LogicCode(ExprCode code) {
        this.code = code;
    }

    /** @param decisive the value of an operand that settles the result: false for AND, true for OR */
    Value junction(List<Value> operands, boolean decisive) {
        return firstDecisive(List.of(), operands, operand -> operand.primitive() + " == " + bit(decisive), decisive);
    }

    Value in(List<Expr> operands) {
        Value value = code.of(operands.get(0));
        List<Expr> candidates = operands.subList(1, operands.size());
        List<SqlType> types = operands.stream().map(Expr::type).toList();
        if (!candidates.stream().allMatch(Expr.Literal.class::isInstance)) {
            return firstDecisive(
                    List.of("if (" + value.isNull() + ") return true;"),
                    candidates.stream().map(code::of).toList(),
                    candidate -> comparison(List.of(value, candidate)) + " == 0",
                    true);
        }
        Ordering ordering = Ordering.of(types);
        Vector[] sorted = candidates.stream()
                .map(candidate -> Literals.vector((Expr.Literal) candidate))
                .filter(candidate -> !candidate.nulls[0])
                .sorted((left, right) -> ordering.compare(left, 0, right, 0))
                .toArray(Vector[]::new);
        Value found = test(
                List.of(value),
                ExprCode.OPERATIONS + ".contains(" + code.source.constant(sorted) + ", " + value.place() + ", "
                        + ExprCode.ordering(types) + ")");
        return sorted.length == candidates.size()
                ? found
                : junction(List.of(found, code.of(new Expr.Literal(null, SqlType.BOOLEAN))), true);
    }

    private Value firstDecisive(
            List<String> opening, List<Value> operands, Function<Value, String> decides, boolean outcome) {
        String out = code.source.scratch(SqlType.BOOLEAN);
        String sawNull = code.source.field("boolean");
        List<String> body = new ArrayList<>(opening);
        body.add(sawNull + " = false;");
        for (Value operand : operands) {
            body.add("if (%s) %s = true; else if (%s) { %s.values[0] = %s; return false; }"
                    .formatted(operand.isNull(), sawNull, decides.apply(operand), out, bit(outcome)));
        }
        body.add(out + ".values[0] = " + bit(!outcome) + ";");
        return new Value(SqlType.BOOLEAN, code.source.method(body, sawNull), out, "0");
    }

    Value not(Value value) {
        return test(List.of(value), value.primitive() + " == 0L");
    }

    Value isNull(Value value) {
        return test(List.of(), value.isNull());
    }

    Value isTrue(Value value) {
        return test(List.of(), holds(value));
    }

    Value compare(List<Value> operands, String symbol) {
        return test(operands, comparison(operands) + " " + symbol + " 0");
    }

    Value isDistinct(List<Value> operands) {
        String right = operands.get(1).isNull();
        return test(
                List.of(),
                operands.get(0).isNull() + " ? !" + right + " : (" + right + " || " + comparison(operands) + " != 0)");
    }

    Value like(List<Value> operands) {
        return test(operands, code.source.constant(new Like()) + ".matches(" + ExprCode.places(operands) + ")");
    }

    Value choose(SqlType type, List<Value> operands) {
        String out = code.source.scratch(type);
        List<String> body = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            body.add("if (" + holds(operands.get(i)) + ") { " + take(operands.get(i + 1), out) + " return true; }");
        }
        body.add(take(operands.get(operands.size() - 1), out));
        return new Value(type, code.source.method(body, "true"), out, "0");
    }

    Value coalesce(SqlType type, List<Value> operands) {
        String out = code.source.scratch(type);
        List<String> body = operands.stream().map(operand -> take(operand, out)).toList();
        return new Value(type, code.source.method(body, "true"), out, "0");
    }

    /** The operand that compares with all the others as the symbol says. */
    Value extreme(SqlType type, List<Value> operands, String symbol) {
        String out = code.source.scratch(type);
        Value best = new Value(type, "false", out, "0");
        List<String> body = new ArrayList<>();
        for (Value operand : operands) {
            String guard = body.isEmpty() ? "" : "if (" + comparison(List.of(operand, best)) + " " + symbol + " 0) ";
            body.add("if (" + operand.isNull() + ") return true; " + guard + operand.copyTo(out, "0"));
        }
        return new Value(type, code.source.method(body, "false"), out, "0");
    }

    /** A condition that computes a BOOLEAN, and holds if it is TRUE. */
    static String holds(Value value) {
        return "(!" + value.isNull() + " && " + value.primitive() + " != 0L)";
    }

    /** A statement that returns the value as the result, unless it is NULL. */
    private static String take(Value value, String out) {
        return "if (!" + value.isNull() + ") { " + value.copyTo(out, "0") + " return false; }";
    }

    private Value test(List<Value> operands, String condition) {
        return code.primitive(SqlType.BOOLEAN, operands, "(" + condition + ") ? 1L : 0L");
    }

    private static String comparison(List<Value> operands) {
        return ExprCode.ordering(operands.stream().map(Value::type).toList()) + ".compare(" + ExprCode.places(operands)
                + ")";
    }

    private static String bit(boolean value) {
        return value ? "1L" : "0L";
    }
}
