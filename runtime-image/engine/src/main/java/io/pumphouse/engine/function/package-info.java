/** The scalar functions of SQL, each one annotated static method. */
@NullMarked
package io.pumphouse.engine.function;

import org.jspecify.annotations.NullMarked;
