/** The small languages of functions' arguments, which validation and the runtime read by the same code. */
@NullMarked
package io.pumphouse.model.function;

import org.jspecify.annotations.NullMarked;
