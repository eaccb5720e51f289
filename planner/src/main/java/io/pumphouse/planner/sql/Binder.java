package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlJsonExistsFunction;
import org.apache.calcite.sql.fun.SqlJsonQueryFunction;
import org.apache.calcite.sql.fun.SqlJsonValueFunction;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlSubstringFunction;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's expressions into typed ones. Whatever it does not know, it refuses. */
final class Binder {
    private final Statement statement;
    private final Functions functions;
    private final Scope scope;
    /** Null where aggregates are not allowed. */
    private final @Nullable Grouping grouping;

    private int depth;
    private int visits;

    Binder(Statement statement, Functions functions, Scope scope, @Nullable Grouping grouping) {
        this.statement = statement;
        this.functions = functions;
        this.scope = scope;
        this.grouping = grouping;
    }

    Expr bind(SqlNode node) {
        if (++depth > Limits.EXPRESSION_DEPTH) {
            throw Limits.tooDeep(node);
        }
        // Calcite repeats the operand of a simple CASE in each WHEN, so a short text can be a large tree.
        if (++visits > Limits.TOKENS) {
            throw Limits.tooLarge(node);
        }
        Expr bound = node instanceof SqlCall call ? call(call) : leaf(node);
        // A form such as NULLIF holds an operand twice, so nothing may walk the result before it is counted.
        if (--depth == 0) {
            new Limits().count(bound, node);
        }
        return bound;
    }

    Expr condition(SqlNode node) {
        return Operators.expect(bind(node), SqlType.BOOLEAN, node);
    }

    private Expr leaf(SqlNode node) {
        if (node instanceof SqlLiteral literal) {
            return Literals.of(literal);
        }
        if (node instanceof SqlIntervalQualifier unit) {
            return Literals.text(Intervals.name(unit));
        }
        if (node instanceof SqlDynamicParam parameter) {
            return statement.variable(parameter);
        }
        if (!(node instanceof SqlIdentifier identifier) || identifier.isStar()) {
            throw SqlException.at(node, "expected a value but found " + statement.text(node));
        }
        String name = identifier.names.get(0).toUpperCase(Locale.ROOT);
        if (identifier.isSimple()
                && functions.needsNoBrackets(name)
                && scope.relation().names().stream().noneMatch(name::equalsIgnoreCase)) {
            return functions.call(name, List.of(), identifier);
        }
        Expr value = scope.resolve(identifier);
        if (grouping != null) {
            grouping.noteName(value, identifier);
        }
        return value;
    }

    private Expr call(SqlCall call) {
        if (Grouping.takes(call)) {
            return aggregate(call);
        }
        return switch (call.getKind()) {
            case AND -> junction(Operator.AND, call);
            case OR -> junction(Operator.OR, call);
            case NOT -> Operators.test(Operator.NOT, condition(call.operand(0)));
            case IS_NULL, IS_NOT_NULL ->
                Operators.negatedIf(
                        call.getKind() == SqlKind.IS_NOT_NULL, Operators.test(Operator.IS_NULL, operand(call, 0)));
            case IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE -> truth(call);
            case EQUALS -> compare(Operator.EQUAL, call);
            case NOT_EQUALS -> compare(Operator.NOT_EQUAL, call);
            case LESS_THAN -> compare(Operator.LESS, call);
            case LESS_THAN_OR_EQUAL -> compare(Operator.LESS_OR_EQUAL, call);
            case GREATER_THAN -> compare(Operator.GREATER, call);
            case GREATER_THAN_OR_EQUAL -> compare(Operator.GREATER_OR_EQUAL, call);
            case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
                Operators.negatedIf(
                        call.getKind() == SqlKind.IS_NOT_DISTINCT_FROM, compare(Operator.IS_DISTINCT_FROM, call));
            case BETWEEN -> between(call);
            case IN, NOT_IN -> in(call);
            case LIKE -> like(call);
            case SIMILAR ->
                Operators.negatedIf(
                        ((SqlLikeOperator) call.getOperator()).isNegated(),
                        Patterns.similarTo(functions, arguments(call)));
            case CONTAINS -> new Periods(this, call).plan();
            case LITERAL_CHAIN -> Operators.concatAll(operands(call), call);
            case CASE -> choose((SqlCase) call);
            case CAST -> cast(Operator.CAST, call);
            case SAFE_CAST -> cast(Operator.TRY_CAST, call);
            case PLUS -> arithmetic(Operator.ADD, call);
            case MINUS -> subtract(call);
            case TIMES -> arithmetic(Operator.MULTIPLY, call);
            case DIVIDE -> arithmetic(Operator.DIVIDE, call);
            case MOD -> functions.call("MOD", operands(call), call);
            case MINUS_PREFIX -> Arithmetic.unary(Operator.NEGATE, operand(call, 0), call);
            case PLUS_PREFIX ->
                Arithmetic.unary(Operator.NEGATE, operand(call, 0), call)
                        .children()
                        .get(0);
            case INTERVAL -> Intervals.of(operand(call, 0), call.operand(1), call);
            case FLOOR -> round(Operator.FLOOR, call);
            case CEIL -> round(Operator.CEIL, call);
            case TRIM -> trim(call);
            case DOT -> field(call);
            case ITEM -> Operators.item(operand(call, 0), operand(call, 1), call);
            case ARRAY_VALUE_CONSTRUCTOR -> Operators.array(operands(call), call);
            case MAP_VALUE_CONSTRUCTOR -> Operators.map(operands(call), call);
            case ROW -> Operators.row(operands(call));
            default -> named(call);
        };
    }

    private Expr named(SqlCall call) {
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        if (name.equals("||")) {
            return Operators.concat(operands(call), call);
        }
        if (name.equals(Extensions.AT_TIME_ZONE)) {
            return Times.inZone(arguments(call));
        }
        if (name.equals(Extensions.SUBSTRING_SIMILAR)) {
            return Patterns.substringSimilar(functions, arguments(call));
        }
        if (call.getOperator() instanceof SqlSubstringFunction) {
            return Patterns.substringFrom(functions, arguments(call).expect(2, 3));
        }
        if (call.getOperator() instanceof SqlJsonValueFunction
                || call.getOperator() instanceof SqlJsonQueryFunction
                || call.getOperator() instanceof SqlJsonExistsFunction) {
            return json(name, call);
        }
        if (call.isA(SqlKind.QUERY)) {
            throw SqlException.notSupported(call, "a subquery inside an expression");
        }
        if (!(call.getOperator() instanceof SqlFunction)) {
            throw SqlException.at(
                    call,
                    SqlException.notSupported(name) + OtherDialects.hint(name).orElse(""));
        }
        functions.requireKnown(name, call);
        refuseDistinct(call);
        return functions.call(name, operands(call), call);
    }

    private Expr field(SqlCall call) {
        if (!(call.operand(1) instanceof SqlIdentifier name) || !name.isSimple()) {
            throw SqlException.at(call, "expected the name of a field after the dot");
        }
        return Operators.field(operand(call, 0), name.getSimple(), name);
    }

    private Expr aggregate(SqlCall call) {
        if (grouping == null) {
            throw Grouping.misplaced(call);
        }
        return grouping.bind(call, new Binder(statement, functions, scope.withAliases(List.of()), null));
    }

    private static void refuseDistinct(SqlCall call) {
        SqlLiteral quantifier = call.getFunctionQuantifier();
        if (quantifier != null && !"ALL".equals(quantifier.toValue())) {
            throw SqlException.notSupported(call, call.getOperator().getName() + "(DISTINCT ...)");
        }
    }

    /** Calcite adds the standard's defaults to the operands. */
    private Expr json(String name, SqlCall call) {
        if (!call.getOperandList().stream()
                .skip(2)
                .filter(Objects::nonNull)
                .allMatch(clause -> clause instanceof SqlLiteral literal
                        && literal.getValue() instanceof Enum<?> symbol
                        && List.of("NULL", "WITHOUT_ARRAY").contains(symbol.name()))) {
            throw SqlException.at(call, name + " takes only a text and a path; use CAST and COALESCE on its result");
        }
        return functions.call(name, List.of(operand(call, 0), operand(call, 1)), call);
    }

    private Arguments arguments(SqlCall call) {
        return new Arguments(call.getOperator().getName().toUpperCase(Locale.ROOT), operands(call), call);
    }

    private Expr operand(SqlCall call, int index) {
        return bind(call.operand(index));
    }

    private List<Expr> operands(SqlCall call) {
        List<Expr> operands = new ArrayList<>();
        for (SqlNode operand : call.getOperandList()) {
            operands.add(bind(operand));
        }
        return List.copyOf(operands);
    }

    /** A long chain is as deep as it is long, so it is walked in a loop. */
    private Expr junction(Operator operator, SqlCall call) {
        Deque<SqlNode> terms = new ArrayDeque<>();
        SqlNode rest = call;
        while (rest.getKind() == call.getKind()) {
            terms.push(((SqlCall) rest).operand(1));
            rest = ((SqlCall) rest).operand(0);
        }
        terms.push(rest);
        return Operators.test(operator, terms.stream().map(this::condition).toArray(Expr[]::new));
    }

    private Expr truth(SqlCall call) {
        SqlKind kind = call.getKind();
        Expr value = Operators.negatedIf(
                kind == SqlKind.IS_FALSE || kind == SqlKind.IS_NOT_FALSE, condition(call.operand(0)));
        return Operators.negatedIf(
                kind == SqlKind.IS_NOT_TRUE || kind == SqlKind.IS_NOT_FALSE, Operators.test(Operator.IS_TRUE, value));
    }

    private Expr compare(Operator operator, SqlCall call) {
        return Operators.compare(operator, operands(call), call);
    }

    private Expr between(SqlCall call) {
        SqlBetweenOperator operator = (SqlBetweenOperator) call.getOperator();
        List<Expr> values = operands(call);
        Expr inside = between(values.get(0), values.get(1), values.get(2), call);
        if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
            inside = Operators.test(Operator.OR, inside, between(values.get(0), values.get(2), values.get(1), call));
        }
        return Operators.negatedIf(operator.isNegated(), inside);
    }

    private static Expr between(Expr value, Expr low, Expr high, SqlNode where) {
        return Operators.test(
                Operator.AND,
                Operators.compare(Operator.GREATER_OR_EQUAL, List.of(value, low), where),
                Operators.compare(Operator.LESS_OR_EQUAL, List.of(value, high), where));
    }

    private Expr in(SqlCall call) {
        if (!(call.operand(1) instanceof SqlNodeList candidates)) {
            throw SqlException.notSupported(call.operand(1), "IN with a subquery");
        }
        List<Expr> operands = Stream.concat(
                        Stream.of(operand(call, 0)), candidates.stream().map(this::bind))
                .toList();
        return Operators.negatedIf(call.getKind() == SqlKind.NOT_IN, Operators.compare(Operator.IN, operands, call));
    }

    private Expr like(SqlCall call) {
        SqlLikeOperator operator = (SqlLikeOperator) call.getOperator();
        Expr[] texts = call.getOperandList().stream()
                .map(node -> Operators.expect(bind(node), SqlType.VARCHAR, node))
                .toArray(Expr[]::new);
        if (texts.length > 2
                && texts[2] instanceof Expr.Literal escape
                && escape.value() != null
                && escape.value().codePoints().count() != 1) {
            throw SqlException.at(call.operand(2), "ESCAPE must be one character");
        }
        if (!operator.isCaseSensitive()) {
            Arrays.setAll(texts, i -> functions.fromCatalog(new Arguments("LOWER", List.of(texts[i]), call)));
        }
        return Operators.negatedIf(operator.isNegated(), Operators.test(Operator.LIKE, texts));
    }

    private Expr choose(SqlCase call) {
        List<Expr> parts = new ArrayList<>();
        for (int i = 0; i < call.getWhenOperands().size(); i++) {
            parts.add(condition(call.getWhenOperands().get(i)));
            parts.add(bind(call.getThenOperands().get(i)));
        }
        parts.add(bind(requireNonNull(call.getElseOperand())));
        return Operators.choose(parts, call);
    }

    private Expr cast(Operator operator, SqlCall call) {
        if (call.operandCount() > 2) {
            throw SqlException.notSupported(call, "CAST with FORMAT");
        }
        return Operators.cast(operator, operand(call, 0), statement.type(call.operand(1)), call);
    }

    private Expr arithmetic(Operator operator, SqlCall call) {
        return Arithmetic.binary(operator, operand(call, 0), operand(call, 1), call);
    }

    private Expr subtract(SqlCall call) {
        return call.operandCount() == 2
                ? arithmetic(Operator.SUBTRACT, call)
                : Times.difference(
                        functions,
                        new Arguments("-", List.of(operand(call, 0), operand(call, 1)), call),
                        Intervals.units(call.operand(2)));
    }

    private Expr round(Operator operator, SqlCall call) {
        return call.operandCount() == 1
                ? Arithmetic.unary(operator, operand(call, 0), call)
                : Times.round(operator, operand(call, 0), Intervals.grain(call.operand(1)), call.operand(0));
    }

    private Expr trim(SqlCall call) {
        String name = switch (call.<SqlLiteral>operand(0).getValueAs(SqlTrimFunction.Flag.class)) {
            case BOTH -> "BTRIM";
            case LEADING -> "LTRIM";
            case TRAILING -> "RTRIM";
        };
        return functions.call(
                name, List.of(Operators.expect(operand(call, 2), SqlType.VARCHAR, call), operand(call, 1)), call);
    }
}
