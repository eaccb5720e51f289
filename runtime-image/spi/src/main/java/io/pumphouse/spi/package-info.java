/** What a connector or a format implements. Both are found by {@link java.util.ServiceLoader}. */
@NullMarked
package io.pumphouse.spi;

import org.jspecify.annotations.NullMarked;
