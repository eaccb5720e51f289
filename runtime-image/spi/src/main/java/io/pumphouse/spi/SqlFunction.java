package io.pumphouse.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method of a public class a SQL function. Its parameters and its result may be {@code boolean},
 * {@code int}, {@code long}, {@code double} or their boxes, {@code String}, {@code byte[]}, {@code Instant},
 * {@code LocalDate} and {@code List<String>}. It is never called with NULL, and returns null for NULL. To fail the row it
 * throws {@link BadValueException}. Several threads may call it at once, and equal calls on one row are made only once.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SqlFunction {
    String[] names();

    String description() default "";

    /** A call, {@code =>}, and its result as text. */
    String example() default "";
}
