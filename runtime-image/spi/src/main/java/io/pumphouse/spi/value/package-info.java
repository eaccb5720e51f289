/** The one place where UTF-8 text, the bytes from {@code from} up to {@code to}, becomes a SQL value and back. */
@NullMarked
package io.pumphouse.spi.value;

import org.jspecify.annotations.NullMarked;
