/** Draws which streams, pumps and writers feed which. */
@NullMarked
package io.pumphouse.cli.graph;

import org.jspecify.annotations.NullMarked;
