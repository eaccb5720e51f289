/** Says how a cluster's pumps fare, and why. */
@NullMarked
package io.pumphouse.cli.status;

import org.jspecify.annotations.NullMarked;
