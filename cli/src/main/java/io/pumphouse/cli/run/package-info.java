/** Runs manifests in this process, playing the operator's part with a folder in place of a cluster. */
@NullMarked
package io.pumphouse.cli.run;

import org.jspecify.annotations.NullMarked;
