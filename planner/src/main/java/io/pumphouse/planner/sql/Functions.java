package io.pumphouse.planner.sql;

import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.function.Notation;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.planner.api.Spelling;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** The functions that are called by name: those of the catalog, and the {@link NamedForms}. */
final class Functions {
    /** Names that only suggest themselves here, since the parser deals with them. */
    private static final List<String> ELSEWHERE = List.of("CAST", "CEIL", "FLOOR", "TRIM", "TRY_CAST");

    private static final Pattern NEEDS_NO_BRACKETS =
            Pattern.compile("CURRENT_\\w+|LOCALTIME(STAMP)?|(SYSTEM|SESSION)_USER");

    private final Map<String, List<FunctionSpec>> builtIn;
    private final Map<String, List<FunctionSpec>> fromJars;

    Functions(List<FunctionSpec> specs) {
        this(
                byName(specs.stream().filter(spec -> spec.jar() == null)),
                byName(specs.stream().filter(spec -> spec.jar() != null)));
    }

    private Functions(Map<String, List<FunctionSpec>> builtIn, Map<String, List<FunctionSpec>> fromJars) {
        this.builtIn = builtIn;
        this.fromJars = fromJars;
    }

    /** With a runtime's functions too, unless a jar that is here already has their names. */
    Functions with(List<FunctionSpec> declared) {
        Map<String, List<FunctionSpec>> all = new HashMap<>(byName(declared.stream()));
        all.putAll(fromJars);
        return new Functions(builtIn, all);
    }

    private static Map<String, List<FunctionSpec>> byName(Stream<FunctionSpec> specs) {
        return specs.collect(Collectors.groupingBy(FunctionSpec::name));
    }

    /**
     * A jar's function hides any built-in one of its name, so that a new release cannot change what a pump means.
     *
     * @param name in upper case
     */
    Expr call(String name, List<Expr> values, SqlNode where) {
        Arguments arguments = new Arguments(name, values, where);
        List<FunctionSpec> added = fromJars.get(name);
        if (added != null) {
            return oneOf(added, arguments);
        }
        return NamedForms.find(name).map(form -> form.plan(this, arguments)).orElseGet(() -> fromCatalog(arguments));
    }

    boolean needsNoBrackets(String name) {
        return NEEDS_NO_BRACKETS.matcher(name).matches() && builtIn.containsKey(name);
    }

    void requireKnown(String name, SqlNode where) {
        if (!builtIn.containsKey(name)
                && !fromJars.containsKey(name)
                && NamedForms.find(name).isEmpty()
                && !ELSEWHERE.contains(name)) {
            Stream<String> names = Stream.of(
                            ELSEWHERE,
                            AggregateFunctions.NAMES,
                            builtIn.keySet(),
                            fromJars.keySet(),
                            NamedForms.names())
                    .flatMap(Collection::stream)
                    .sorted();
            throw SqlException.at(
                    where,
                    "the function " + name + " is not supported"
                            + OtherDialects.hint(name)
                                    .or(() -> Spelling.hint(name, names))
                                    .orElse("; see docs/sql/functions.md, or declare its jar in the PumpRuntime"));
        }
    }

    Expr.FunctionCall fromCatalog(Arguments arguments) {
        return oneOf(builtIn.getOrDefault(arguments.name(), List.of()), arguments);
    }

    private static Expr.FunctionCall oneOf(List<FunctionSpec> overloads, Arguments arguments) {
        FunctionSpec spec = best(overloads, arguments, Types::isAssignable)
                .or(() -> best(
                        overloads, arguments, (from, to) -> Types.isAssignable(from, to) || standsForBytes(from, to)))
                .orElseThrow(() -> noOverload(overloads, arguments));
        List<Expr> converted = IntStream.range(0, arguments.count())
                .mapToObj(i -> converted(arguments, i, spec.parameters().get(i)))
                .toList();
        return new Expr.FunctionCall(spec.name(), converted, spec.result(), spec.jar());
    }

    private static Optional<FunctionSpec> best(
            List<FunctionSpec> overloads, Arguments arguments, BiPredicate<SqlType, SqlType> fits) {
        return overloads.stream()
                .filter(spec -> spec.parameters().size() == arguments.count()
                        && IntStream.range(0, arguments.count())
                                .allMatch(i -> fits.test(
                                        arguments.get(i).type(),
                                        spec.parameters().get(i).type())))
                .max(Comparator.comparingInt(spec -> IntStream.range(0, arguments.count())
                        .map(i -> closeness(
                                arguments.get(i).type().kind(),
                                spec.parameters().get(i).type().kind()))
                        .sum()));
    }

    /** The same kind is best, and then one that loses nothing. */
    private static int closeness(TypeKind given, TypeKind wanted) {
        boolean widens = wanted == (given.isInteger() ? TypeKind.BIGINT : TypeKind.DOUBLE);
        return given == wanted ? 2 : widens ? 1 : 0;
    }

    private static boolean standsForBytes(SqlType given, SqlType wanted) {
        return given.kind().isText() && wanted.kind().isBinary() && !given.equals(Types.UNTYPED_NULL);
    }

    private static Expr converted(Arguments arguments, int index, FunctionSpec.Parameter parameter) {
        Expr value = arguments.get(index);
        Notation notation = parameter.notation();
        Optional<String> text = arguments.literal(index);
        if (notation != null && text.isPresent()) {
            arguments.checked(index, () -> notation.parse(text.get()));
            return new Expr.Literal(text.get(), parameter.type(), arguments.secret(index));
        }
        return standsForBytes(value.type(), parameter.type())
                ? new Expr.FunctionCall(
                        "VARCHAR_TO_VARBINARY", List.of(Types.convert(value, SqlType.VARCHAR)), SqlType.VARBINARY, null)
                : Types.convert(value, parameter.type());
    }

    private static SqlException noOverload(List<FunctionSpec> overloads, Arguments arguments) {
        String name = arguments.name();
        if (overloads.isEmpty()) {
            return SqlException.notSupported(arguments.where(), name + " in this form");
        }
        return SqlException.at(
                arguments.where(),
                "cannot call "
                        + signature(
                                name,
                                arguments.values().stream().map(Expr::type).toList()) + "; use "
                        + overloads.stream()
                                .map(overload -> signature(name, overload.parameterTypes()))
                                .collect(Collectors.joining(" or ")));
    }

    private static String signature(String name, List<SqlType> types) {
        return types.stream().map(Types::show).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
