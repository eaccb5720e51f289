package io.pumphouse.model.catalog;

import io.pumphouse.model.function.Notation;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One signature of a scalar function. Arguments are cast to the parameter types; a NULL argument gives NULL.
 *
 * @param result a ROW with no fields if they follow from the arguments
 * @param example a call, {@code =>}, and its result as text; or empty
 * @param jar null for a built-in function
 */
public record FunctionSpec(
        String name,
        List<Parameter> parameters,
        SqlType result,
        String description,
        String example,
        @Nullable FunctionJar jar) {
    /** If it has a notation, a constant argument is checked at validation. */
    public record Parameter(
            String name, SqlType type, @Nullable Notation notation) {}

    public List<SqlType> parameterTypes() {
        return parameters.stream().map(Parameter::type).toList();
    }

    /** As a PumpRuntime declares it, such as {@code MASK(VARCHAR, INTEGER) RETURNS VARCHAR}. */
    public String signature() {
        return parameterTypes().stream()
                .map(SqlType::toString)
                .collect(Collectors.joining(", ", name + "(", ") RETURNS " + result));
    }
}
