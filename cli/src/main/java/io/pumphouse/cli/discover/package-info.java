/** Proposes a ForeignStream from a file, a topic or a table. */
@NullMarked
package io.pumphouse.cli.discover;

import org.jspecify.annotations.NullMarked;
