/** Prints the rows that pass in a pod. */
@NullMarked
package io.pumphouse.cli.tap;

import org.jspecify.annotations.NullMarked;
