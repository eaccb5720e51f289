/** Starts the operator and joins its parts. */
@NullMarked
package io.pumphouse.operator;

import org.jspecify.annotations.NullMarked;
