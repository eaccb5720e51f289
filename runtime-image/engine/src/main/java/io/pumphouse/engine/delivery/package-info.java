/** Gets rows to a sink exactly once, and keeps those that are bad. */
@NullMarked
package io.pumphouse.engine.delivery;

import org.jspecify.annotations.NullMarked;
