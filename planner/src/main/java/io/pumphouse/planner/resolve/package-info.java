/** Follows the references of one resource, and checks its options and its SQL. */
@NullMarked
package io.pumphouse.planner.resolve;

import org.jspecify.annotations.NullMarked;
