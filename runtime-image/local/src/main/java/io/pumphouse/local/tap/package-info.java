/** Copies of passing rows, for those who watch a pump or a stream. */
@NullMarked
package io.pumphouse.local.tap;

import org.jspecify.annotations.NullMarked;
