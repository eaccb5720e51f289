/** The stored form of rows. */
@NullMarked
package io.pumphouse.engine.codec;

import org.jspecify.annotations.NullMarked;
