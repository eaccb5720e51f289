/** What the planner takes and gives. */
@NullMarked
package io.pumphouse.planner.api;

import org.jspecify.annotations.NullMarked;
