/** Steps that learn from rows as points in space: anomaly scores and hotspots. */
@NullMarked
package io.pumphouse.engine.step.scoring;

import org.jspecify.annotations.NullMarked;
