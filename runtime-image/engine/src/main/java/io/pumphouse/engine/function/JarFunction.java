package io.pumphouse.engine.function;

import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.spi.BadValueException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One signature of an admin's function. Whatever the method throws fails the row. */
public record JarFunction(FunctionSpec spec, Method method) {
    public @Nullable Object call(Object[] arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw failure(Objects.requireNonNullElse(e.getCause(), e));
        } catch (IllegalAccessException | LinkageError e) {
            throw failure(e);
        }
    }

    private BadValueException failure(Throwable cause) {
        if (cause instanceof OutOfMemoryError noFaultOfTheRow) {
            throw noFaultOfTheRow;
        }
        return cause instanceof BadValueException meant
                ? meant
                : new BadValueException(spec.name() + " threw " + cause);
    }
}
