/** Foretells what applying manifests would do to a cluster's pumps and their state. */
@NullMarked
package io.pumphouse.cli.preview;

import org.jspecify.annotations.NullMarked;
