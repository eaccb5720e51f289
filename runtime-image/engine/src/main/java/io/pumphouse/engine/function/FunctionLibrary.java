package io.pumphouse.engine.function;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads signatures, and the methods to call, from the {@link SqlFunction} annotations. */
public final class FunctionLibrary {
    private record Entry(FunctionSpec spec, Method method) {}

    private static final List<Entry> ENTRIES = Stream.of(MathFunctions.class, TextFunctions.class, TimeFunctions.class)
            .flatMap(holder -> Stream.of(holder.getMethods()))
            .filter(method -> method.isAnnotationPresent(SqlFunction.class))
            .flatMap(FunctionLibrary::entries)
            .sorted(Comparator.comparing((Entry entry) -> entry.spec().name())
                    .thenComparing(entry -> entry.spec().parameters().toString()))
            .toList();

    private FunctionLibrary() {}

    public static List<FunctionSpec> specs() {
        return ENTRIES.stream().map(Entry::spec).toList();
    }

    public static Method method(Expr.FunctionCall call) {
        List<TypeKind> kinds = kinds(call.arguments().stream().map(Expr::type));
        return ENTRIES.stream()
                .filter(entry -> entry.spec().name().equals(call.name())
                        && kinds(entry.spec().parameters().stream()).equals(kinds))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this runtime has no function " + call.name() + kinds))
                .method();
    }

    private static List<TypeKind> kinds(Stream<SqlType> types) {
        return types.map(SqlType::kind).toList();
    }

    private static Stream<Entry> entries(Method method) {
        SqlFunction function = method.getAnnotation(SqlFunction.class);
        boolean givesText = method.getReturnType() == void.class;
        List<SqlType> parameters = Stream.of(method.getParameters())
                .skip(givesText ? 1 : 0)
                .map(parameter -> sqlType(parameter.getType(), parameter))
                .toList();
        SqlType result = sqlType(givesText ? Text.class : method.getReturnType(), method);
        return Stream.of(function.names())
                .map(name -> new Entry(new FunctionSpec(name, parameters, result, function.description()), method));
    }

    private static SqlType sqlType(Class<?> javaType, AnnotatedElement element) {
        SqlFunction.As declared = element.getAnnotation(SqlFunction.As.class);
        if (declared != null) {
            TypeKind kind = declared.value();
            return SqlType.of(kind, kind == TypeKind.TIMESTAMP || kind == TypeKind.TIME ? 6 : 0);
        }
        return requireNonNull(
                Map.of(long.class, SqlType.BIGINT, double.class, SqlType.DOUBLE, Text.class, SqlType.VARCHAR)
                        .get(javaType),
                () -> element + " has a type that SQL lacks");
    }
}
