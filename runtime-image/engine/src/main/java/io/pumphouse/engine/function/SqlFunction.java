package io.pumphouse.engine.function;

import io.pumphouse.model.type.TypeKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method a SQL function. A {@code long} is a BIGINT, a {@code double} a DOUBLE and a {@link Text} a
 * VARCHAR, unless marked {@link As}. A method that gives text is void, and fills its first parameter. It is never called
 * with NULL, and throws {@link BadValueException} to fail the row.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SqlFunction {
    String[] names();

    String description();

    /** The SQL type of a parameter or of the result. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.PARAMETER})
    @interface As {
        TypeKind value();
    }
}
