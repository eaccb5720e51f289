/** Decides which edits take effect, and what is remembered for the next planning. */
@NullMarked
package io.pumphouse.planner.change;

import org.jspecify.annotations.NullMarked;
