package io.pumphouse.engine.expression;

import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes the code of expressions into a {@link LoopSource}. */
final class ExprCode {
    static final String OPERATIONS = Operations.class.getName();

    final LoopSource source;
    private final LogicCode logic = new LogicCode(this);
    private final ArithmeticCode arithmetic = new ArithmeticCode(this);
    private final NestedCode nested = new NestedCode(this);

    private final FunctionCode functions;
    private final Set<Expr> repeated = new HashSet<>();
    private final Map<Expr, Value> shared = new HashMap<>();

    /** Subqueries fuse by substitution, so what is repeated among the roots is computed at most once a row. */
    ExprCode(LoopSource source, FunctionContext context, List<Expr> roots) {
        this.source = source;
        functions = new FunctionCode(this, context);
        Set<Expr> seen = new HashSet<>();
        roots.forEach(root -> findRepeats(root, seen));
    }

    private void findRepeats(Expr expr, Set<Expr> seen) {
        if (expr instanceof Expr.Call || expr instanceof Expr.FunctionCall) {
            if (seen.add(expr)) {
                expr.children().forEach(child -> findRepeats(child, seen));
            } else {
                repeated.add(expr);
            }
        }
    }

    Value of(Expr expr) {
        if (!repeated.contains(expr)) {
            return write(expr);
        }
        Value value = shared.get(expr);
        if (value == null) {
            value = oncePerRow(write(expr));
            shared.put(expr, value);
        }
        return value;
    }

    /** It is still computed only when it is needed, so a CASE or an AND guards it as before. */
    private Value oncePerRow(Value value) {
        String turn = source.field("long");
        String wasNull = source.field("boolean");
        String compute = "if (%s != turn) { %s = %s; %s = turn; }".formatted(turn, wasNull, value.isNull(), turn);
        return new Value(value.type(), source.method(List.of(compute), wasNull), value.vector(), value.row());
    }

    private Value write(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            String vector = source.column(column.index(), column.type());
            return new Value(column.type(), vector + ".nulls[r]", vector, "r");
        }
        if (expr instanceof Expr.Literal literal) {
            String vector = source.constant(Literals.vector(literal));
            return new Value(literal.type(), vector + ".nulls[0]", vector, "0");
        }
        if (expr instanceof Expr.FunctionCall call) {
            return functions.call(call);
        }
        return expr instanceof Expr.Call call ? call(call) : primitive(expr.type(), List.of(), "rowtimes[r]");
    }

    List<Value> operands(Expr call) {
        return call.children().stream().map(this::of).toList();
    }

    private Value call(Expr.Call call) {
        return switch (call.operator()) {
            case AND -> logic.junction(operands(call), false);
            case OR -> logic.junction(operands(call), true);
            case NOT -> logic.not(operands(call).get(0));
            case IS_NULL -> logic.isNull(operands(call).get(0));
            case IS_TRUE -> logic.isTrue(operands(call).get(0));
            case EQUAL -> logic.compare(operands(call), "==");
            case NOT_EQUAL -> logic.compare(operands(call), "!=");
            case LESS -> logic.compare(operands(call), "<");
            case LESS_OR_EQUAL -> logic.compare(operands(call), "<=");
            case GREATER -> logic.compare(operands(call), ">");
            case GREATER_OR_EQUAL -> logic.compare(operands(call), ">=");
            case IS_DISTINCT_FROM -> logic.isDistinct(operands(call));
            case IN -> logic.in(call.operands());
            case LIKE -> logic.like(operands(call));
            case CASE -> logic.choose(call.type(), operands(call));
            case COALESCE -> logic.coalesce(call.type(), operands(call));
            case CAST, CONVERT -> convert(call);
            case TRY_CAST -> tryCast(call);
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, NEGATE, ABS, ROUND, TRUNCATE, FLOOR, CEIL, STEP ->
                arithmetic.of(call);
            case GREATEST -> logic.extreme(call.type(), operands(call), ">");
            case LEAST -> logic.extreme(call.type(), operands(call), "<");
            case CONCAT -> into(call.type(), operands(call), OPERATIONS + ".concat");
            case FIELD -> nested.field(call);
            case ITEM -> nested.item(call.type(), operands(call));
            case CARDINALITY -> nested.cardinality(call.type(), operands(call).get(0));
            case FIND -> nested.find(call.type(), operands(call));
            case KEYS -> into(call.type(), operands(call), OPERATIONS + ".keys");
            case VALUES -> into(call.type(), operands(call), OPERATIONS + ".values");
            case APPEND -> into(call.type(), operands(call), OPERATIONS + ".append");
            case ARRAY, MAP -> nested.list(call.type(), operands(call));
            case ROW -> nested.row(call.type(), operands(call));
        };
    }

    private Value convert(Expr.Call call) {
        Value value = operands(call).get(0);
        if (holdsAlike(value.type(), call.type())) {
            return new Value(call.type(), value.isNull(), value.vector(), value.row());
        }
        Conversion conversion = Conversion.of(value.type(), call.type(), call.operator() == Operator.CAST);
        String apply = source.constant(Conversion.class, conversion) + ".apply(" + value.place();
        return strict(call.type(), List.of(value), out -> apply + ", " + out + ", 0);");
    }

    private Value tryCast(Expr.Call call) {
        Value value = operands(call).get(0);
        String conversion = source.constant(Conversion.class, Conversion.of(value.type(), call.type(), true));
        return strict(
                call.type(),
                List.of(value),
                out -> "if (!%s.converts(%s, %s, %s)) return true;"
                        .formatted(OPERATIONS, conversion, value.place(), out));
    }

    /** Whether every value of one type is, just as it is held, a value of the other. */
    static boolean holdsAlike(SqlType source, SqlType target) {
        if (source.kind().isInteger() && target.kind().isInteger()) {
            return source.kind().compareTo(target.kind()) <= 0;
        }
        return source.equals(target)
                || (source.kind() == target.kind() && source.kind().isInterval())
                || (source.kind().isText()
                        && target.kind() == TypeKind.VARCHAR
                        && source.precision() <= target.precision());
    }

    /** An operator that is a method of its operands' places and of a vector for the result. */
    Value into(SqlType type, List<Value> operands, String method) {
        return strict(type, operands, out -> method + "(" + places(operands) + ", " + out + ");");
    }

    /** An operator whose result is a long or a double. */
    Value primitive(SqlType type, List<Value> operands, String result) {
        return strict(type, operands, out -> out + ".values[0] = " + result + ";");
    }

    /** An operator that gives NULL if any operand does; else its statement fills row 0 of the vector named to it, or returns true for NULL. */
    Value strict(SqlType type, List<Value> operands, UnaryOperator<String> statement) {
        String out = source.scratch(type);
        List<String> body = new ArrayList<>();
        operands.forEach(operand -> body.add("if (" + operand.isNull() + ") return true;"));
        body.add(statement.apply(out));
        return new Value(type, source.method(body, "false"), out, "0");
    }

    static String places(List<Value> values) {
        return values.stream().map(Value::place).collect(Collectors.joining(", "));
    }

    static String ordering(List<SqlType> types) {
        return Ordering.class.getName() + "." + Ordering.of(types).name();
    }
}
