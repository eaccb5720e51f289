/** The {@code pumphouse} command. */
@NullMarked
package io.pumphouse.cli;

import org.jspecify.annotations.NullMarked;
