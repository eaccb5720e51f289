/** Starts and stops pumps and writers in a cluster. */
@NullMarked
package io.pumphouse.cli.switching;

import org.jspecify.annotations.NullMarked;
