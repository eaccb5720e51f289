/** The steps that aggregate over windows: tumbling, hopping, session and sliding. */
@NullMarked
package io.pumphouse.engine.step.window;

import org.jspecify.annotations.NullMarked;
