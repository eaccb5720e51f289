package io.pumphouse.engine.function;

import io.pumphouse.model.plan.Expr;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * What functions need of their host. A built-in function may take it as its first parameter.
 *
 * @param clock microseconds since the epoch
 * @param startMicros the clock when the pump started
 */
public record FunctionContext(
        LongSupplier clock, long startMicros, Function<Expr.FunctionCall, JarFunction> jarFunctions) {}
