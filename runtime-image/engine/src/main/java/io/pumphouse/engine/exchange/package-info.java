/** Cuts queries into stages at their exchanges, and moves rows and time between the workers that run them. */
@NullMarked
package io.pumphouse.engine.exchange;

import org.jspecify.annotations.NullMarked;
