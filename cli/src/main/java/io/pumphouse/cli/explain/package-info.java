/** Puts the plan of a pump into words. */
@NullMarked
package io.pumphouse.cli.explain;

import org.jspecify.annotations.NullMarked;
