package io.pumphouse.engine.function;

import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.function.Notation;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.SqlFunction;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The built-in functions: their signatures, and the methods to call. Besides each {@link PlainType} they may use
 * {@link Text}, {@link Texts}, {@link Fields}, {@link FunctionContext}, {@link As}, {@link Regex} and what a {@link Notation} is parsed to.
 */
public final class FunctionLibrary {
    private record Entry(FunctionSpec spec, Method method) {}

    /** The classes, by the heading that the reference gives each. */
    private static final List<Map.Entry<String, Class<?>>> TOPICS = List.of(
            Map.entry("Numbers", MathFunctions.class),
            Map.entry("Text", TextFunctions.class),
            Map.entry("Text", TextEdits.class),
            Map.entry("Patterns", RegexFunctions.class),
            Map.entry("Time", TimeFunctions.class),
            Map.entry("Time", TimeFormats.class),
            Map.entry("JSON", JsonFunctions.class),
            Map.entry("Hashes and encodings", BinaryFunctions.class),
            Map.entry("Log parsers", LogParsers.class),
            Map.entry("The clock and the session", SessionFunctions.class));

    private static final List<Entry> ENTRIES =
            TOPICS.stream().flatMap(topic -> entries(topic.getValue())).toList();

    private FunctionLibrary() {}

    public static List<FunctionSpec> specs() {
        return ENTRIES.stream().map(Entry::spec).toList();
    }

    public static Map<String, List<FunctionSpec>> byTopic() {
        return TOPICS.stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.flatMapping(
                                topic -> entries(topic.getValue()).map(Entry::spec), Collectors.toList())));
    }

    public static Method method(Expr.FunctionCall call) {
        List<TypeKind> kinds = kinds(call.arguments().stream().map(Expr::type));
        return ENTRIES.stream()
                .filter(entry -> entry.spec().name().equals(call.name())
                        && kinds(entry.spec().parameterTypes().stream()).equals(kinds))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this runtime has no function " + call.name() + kinds))
                .method();
    }

    private static List<TypeKind> kinds(Stream<SqlType> types) {
        return types.map(SqlType::kind).toList();
    }

    private static Stream<Entry> entries(Class<?> holder) {
        return Stream.of(holder.getMethods())
                .filter(method -> method.isAnnotationPresent(SqlFunction.class))
                .flatMap(FunctionLibrary::entries)
                .sorted(Comparator.comparing((Entry entry) -> entry.spec().name())
                        .thenComparing(entry -> entry.spec().signature()));
    }

    private static Stream<Entry> entries(Method method) {
        SqlFunction function = method.getAnnotation(SqlFunction.class);
        Class<?> first = method.getParameterCount() == 0 ? void.class : method.getParameterTypes()[0];
        boolean fillsFirst = method.getReturnType() == void.class || first == Fields.class;
        List<FunctionSpec.Parameter> parameters = Stream.of(method.getParameters())
                .skip(fillsFirst || first == FunctionContext.class ? 1 : 0)
                .map(FunctionLibrary::parameter)
                .toList();
        SqlType result = sqlType(fillsFirst ? first : method.getGenericReturnType(), method);
        return Stream.of(function.names())
                .map(name ->
                        new FunctionSpec(name, parameters, result, function.description(), function.example(), null))
                .map(spec -> new Entry(spec, method));
    }

    private static FunctionSpec.Parameter parameter(Parameter parameter) {
        Notation notation = parameter.getType() == Regex.class
                ? Notation.REGEX
                : Notation.parsedTo(parameter.getType()).orElse(null);
        SqlType type = notation == null ? sqlType(parameter.getParameterizedType(), parameter) : SqlType.VARCHAR;
        return new FunctionSpec.Parameter(parameter.getName(), type, notation);
    }

    private static SqlType sqlType(Type javaType, AnnotatedElement element) {
        As declared = element.getAnnotation(As.class);
        if (declared != null) {
            return PlainType.widest(declared.value());
        }
        if (javaType == Texts.class) {
            return Texts.TYPE;
        }
        if (javaType == Fields.class) {
            return SqlType.row(List.of());
        }
        return PlainType.of(javaType == Text.class ? String.class : javaType)
                .orElseThrow(() -> new IllegalStateException(element + " has a type that SQL lacks"))
                .sqlType();
    }
}
