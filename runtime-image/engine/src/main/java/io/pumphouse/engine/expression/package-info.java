/** Compiles expressions to a loop over a batch, and holds the operations on values that the loop calls. */
@NullMarked
package io.pumphouse.engine.expression;

import org.jspecify.annotations.NullMarked;
