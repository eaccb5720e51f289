package io.pumphouse.planner.sql;

import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.planner.api.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** The functions that are called by name: those of the catalog, and those that stand for operators. */
final class Functions {
    private static final List<String> BUILT_IN = List.of(
            "ABS",
            "AVG",
            "CARDINALITY",
            "CAST",
            "CEIL",
            "COALESCE",
            "COUNT",
            "FLOOR",
            "MAX",
            "MIN",
            "MOD",
            "NULLIF",
            "SUM",
            "TRIM");

    private final Map<String, List<FunctionSpec>> byName;

    Functions(List<FunctionSpec> specs) {
        byName = specs.stream().collect(Collectors.groupingBy(FunctionSpec::name));
    }

    /** @param name in upper case */
    Expr call(String name, List<Expr> arguments, SqlNode where) {
        int count = arguments.size();
        return switch (name) {
            case "ABS" ->
                Arithmetic.unary(
                        Operator.ABS, exactly(1, name, arguments, where).get(0), where);
            case "MOD" ->
                Arithmetic.binary(
                        Operator.MOD, exactly(2, name, arguments, where).get(0), arguments.get(1), where);
            case "CARDINALITY" ->
                Operators.cardinality(exactly(1, name, arguments, where).get(0), where);
            case "COALESCE" -> Operators.coalesce(exactly(Math.max(count, 1), name, arguments, where), where);
            case "NULLIF" ->
                Operators.choose(
                        List.of(
                                Operators.compare(Operator.EQUAL, exactly(2, name, arguments, where), where),
                                new Expr.Literal(null, Types.UNTYPED_NULL),
                                arguments.get(0)),
                        where);
            case "LTRIM", "RTRIM", "BTRIM" ->
                fromCatalog(name, count == 1 ? List.of(arguments.get(0), Literals.text(" ")) : arguments, where);
            default -> fromCatalog(name, arguments, where);
        };
    }

    void requireKnown(String name, SqlNode where) {
        if (!byName.containsKey(name) && !BUILT_IN.contains(name)) {
            List<String> names = Stream.concat(BUILT_IN.stream(), byName.keySet().stream())
                    .sorted()
                    .toList();
            throw SqlException.at(
                    where,
                    "the function " + name + " is not supported"
                            + Spelling.nearest(name, names.stream())
                                    .map(near -> "; did you mean " + near + "?")
                                    .orElse("; the functions are " + String.join(", ", names)));
        }
    }

    private static List<Expr> exactly(int count, String name, List<Expr> arguments, SqlNode where) {
        if (arguments.size() != count) {
            throw SqlException.at(
                    where,
                    name + " takes " + count + (count == 1 ? " argument" : " arguments") + ", not " + arguments.size());
        }
        return arguments;
    }

    private Expr fromCatalog(String name, List<Expr> arguments, SqlNode where) {
        List<FunctionSpec> overloads = byName.getOrDefault(name, List.of());
        if (overloads.isEmpty()) {
            throw SqlException.notSupported(where, name + " in this form");
        }
        List<SqlType> types = arguments.stream().map(Expr::type).toList();
        FunctionSpec spec = overloads.stream()
                .filter(overload -> overload.parameters().size() == types.size()
                        && IntStream.range(0, types.size())
                                .allMatch(i -> Types.isAssignable(
                                        types.get(i), overload.parameters().get(i))))
                .max(Comparator.comparingLong(overload -> IntStream.range(0, types.size())
                        .filter(i -> types.get(i).kind()
                                == overload.parameters().get(i).kind())
                        .count()))
                .orElseThrow(() -> SqlException.at(
                        where,
                        "cannot call " + signature(name, types) + "; use "
                                + overloads.stream()
                                        .map(overload -> signature(name, overload.parameters()))
                                        .collect(Collectors.joining(" or "))));
        List<Expr> converted = IntStream.range(0, types.size())
                .mapToObj(i -> Types.convert(arguments.get(i), spec.parameters().get(i)))
                .toList();
        return new Expr.FunctionCall(name, converted, spec.result());
    }

    private static String signature(String name, List<SqlType> types) {
        return types.stream().map(Types::show).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
