/** Steps that combine rows: joins, UNNEST and UNION ALL. */
@NullMarked
package io.pumphouse.engine.step.join;

import org.jspecify.annotations.NullMarked;
