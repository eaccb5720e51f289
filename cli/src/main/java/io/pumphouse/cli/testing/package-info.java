/** Reads test files, runs their tests, and says how they went. */
@NullMarked
package io.pumphouse.cli.testing;

import org.jspecify.annotations.NullMarked;
