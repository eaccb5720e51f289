package io.pumphouse.importer.query;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The operands and operators of an expression in a row. Its type follows from the loosest operator among them. */
final class Terms {
    /** As in {@code (a - b) SECOND} and {@code ORDER BY t WITHIN}. */
    private static final Set<String> AFTER_TIMES = Set.of("DAY", "HOUR", "MINUTE", "SECOND", "WITHIN");

    private static final Set<String> CONNECTIVES = Set.of("AND", "OR", "NOT");

    private final List<Value> operands = new ArrayList<>();
    private final Set<String> operators = new HashSet<>();

    /** Those since the last operand; empty straight after one. */
    private final List<String> pending = new ArrayList<>();

    /** The last operand starts a condition, so it is one by itself unless it is compared. */
    private boolean startsCondition;

    private boolean awaitsUpperBound;

    boolean endsInOperand() {
        return !operands.isEmpty() && pending.isEmpty();
    }

    void addOperator(String operator) {
        if (endsInOperand() && AFTER_TIMES.contains(operator)) {
            operands.get(operands.size() - 1).suggest(SqlType.TIMESTAMP, Guess.Evidence.NEEDS);
        }
        if (operator.equals("AND") || operator.equals("OR")) {
            endCondition();
        }
        operators.add(operator);
        pending.add(operator);
    }

    void addOperand(Value operand) {
        if (!operands.isEmpty()) {
            relate(operands.get(operands.size() - 1), operand);
        }
        boolean isUpperBound = atUpperBound();
        startsCondition = !isUpperBound && CONNECTIVES.containsAll(pending);
        awaitsUpperBound = pending.contains("BETWEEN") || (awaitsUpperBound && !isUpperBound);
        operands.add(operand);
        pending.clear();
    }

    private boolean atUpperBound() {
        return awaitsUpperBound && pending.contains("AND");
    }

    private void endCondition() {
        if (startsCondition && endsInOperand()) {
            operands.get(operands.size() - 1).suggest(SqlType.BOOLEAN, Guess.Evidence.SUITS);
        }
    }

    private void relate(Value left, Value right) {
        if (pending.stream().anyMatch(Keywords.COMPARISONS::contains) || atUpperBound()) {
            left.liken(right);
            right.liken(left);
        } else if (pending.stream().anyMatch(Keywords.ARITHMETIC::contains)) {
            if (right.is(kind -> kind == TypeKind.INTERVAL) && !pending.contains("*")) {
                left.suggest(SqlType.TIMESTAMP, Guess.Evidence.NEEDS);
            } else {
                SqlType like = isTime(left) || isTime(right) ? SqlType.TIMESTAMP : SqlType.DOUBLE;
                left.suggest(like, Guess.Evidence.SUITS);
                right.suggest(like, Guess.Evidence.SUITS);
            }
        }
    }

    private static boolean isTime(Value value) {
        return value.is(kind -> kind == TypeKind.TIMESTAMP);
    }

    Value value() {
        operators.removeAll(Set.of("DISTINCT", "ALL"));
        if (operators.isEmpty()) {
            return operands.size() == 1 ? operands.get(0) : Value.UNKNOWN;
        }
        if (operators.stream().anyMatch(each -> Keywords.COMPARISONS.contains(each) || Keywords.LOGIC.contains(each))) {
            endCondition();
            return Value.of(SqlType.BOOLEAN);
        }
        if (operators.contains("||")) {
            return concatenation();
        }
        if (operators.equals(Set.of(","))) {
            return Value.common(operands);
        }
        if (!Keywords.ARITHMETIC.containsAll(operators)) {
            return Value.UNKNOWN;
        }
        if (operands.stream().anyMatch(operand -> operand.is(kind -> kind == TypeKind.INTERVAL) || isTime(operand))) {
            return operands.stream().filter(Terms::isTime).count() == 1 ? Value.of(SqlType.TIMESTAMP) : Value.UNKNOWN;
        }
        Value result = Value.common(operands);
        return new Value(result.type(), result.guesses(), true);
    }

    private Value concatenation() {
        long length = 0;
        for (Value operand : operands) {
            SqlType type = operand.type();
            length += type != null && type.kind().isText() ? type.precision() : SqlType.UNBOUNDED;
        }
        return Value.of(SqlType.varchar((int) Math.min(length, SqlType.UNBOUNDED)));
    }
}
