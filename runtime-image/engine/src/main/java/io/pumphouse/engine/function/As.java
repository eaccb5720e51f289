package io.pumphouse.engine.function;

import io.pumphouse.model.type.TypeKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The SQL type of a built-in function's {@code long} or {@link Text}, where that is not BIGINT or VARCHAR. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
@interface As {
    TypeKind value();
}
