/** The aggregate functions, each as an accumulator that can be merged and stored. */
@NullMarked
package io.pumphouse.engine.step.aggregate;

import org.jspecify.annotations.NullMarked;
