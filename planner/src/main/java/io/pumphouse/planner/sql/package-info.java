/** Turns SQL text into typed steps. Calcite parses; names, types and steps are worked out here. */
@NullMarked
package io.pumphouse.planner.sql;

import org.jspecify.annotations.NullMarked;
