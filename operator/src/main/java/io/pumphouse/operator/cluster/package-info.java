/** Reads from and writes to the Kubernetes API. */
@NullMarked
package io.pumphouse.operator.cluster;

import org.jspecify.annotations.NullMarked;
