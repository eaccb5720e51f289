/** The steps of a query. A host gives them rows, time and a place for their state. */
@NullMarked
package io.pumphouse.engine.step;

import org.jspecify.annotations.NullMarked;
