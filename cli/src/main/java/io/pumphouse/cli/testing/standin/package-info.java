/** Runs plans on the real host, with stand-ins for every outside system and for the clock. */
@NullMarked
package io.pumphouse.cli.testing.standin;

import org.jspecify.annotations.NullMarked;
