/** What the planner tells a runtime to run. */
@NullMarked
package io.pumphouse.model.plan;

import org.jspecify.annotations.NullMarked;
