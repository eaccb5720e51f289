/** SQL types and columns. */
@NullMarked
package io.pumphouse.model.type;

import org.jspecify.annotations.NullMarked;
