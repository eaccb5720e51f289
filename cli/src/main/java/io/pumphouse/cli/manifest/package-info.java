/** Reads manifests as kubectl and the API server would, and remembers the line of everything in them. */
@NullMarked
package io.pumphouse.cli.manifest;

import org.jspecify.annotations.NullMarked;
