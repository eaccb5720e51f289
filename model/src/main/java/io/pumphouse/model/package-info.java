/** Plain data that the planner and the runtime share. */
@NullMarked
package io.pumphouse.model;

import org.jspecify.annotations.NullMarked;
