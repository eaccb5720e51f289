/** Rows, held by column. */
@NullMarked
package io.pumphouse.spi.batch;

import org.jspecify.annotations.NullMarked;
