/** Puts rows in order of time, and the steps that do little more: AS ROWTIME, ORDER BY and DISTINCT. */
@NullMarked
package io.pumphouse.engine.order;

import org.jspecify.annotations.NullMarked;
