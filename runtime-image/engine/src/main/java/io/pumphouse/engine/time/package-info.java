/** Event time: ROWTIME and watermarks. */
@NullMarked
package io.pumphouse.engine.time;

import org.jspecify.annotations.NullMarked;
