/** Rows that wait on the volume. */
@NullMarked
package io.pumphouse.local.spool;

import org.jspecify.annotations.NullMarked;
