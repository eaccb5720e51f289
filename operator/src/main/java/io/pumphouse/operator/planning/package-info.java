/** Runs the planner whenever its inputs change, and stores what it accepted. */
@NullMarked
package io.pumphouse.operator.planning;

import org.jspecify.annotations.NullMarked;
