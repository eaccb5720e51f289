/** Hosts pipelines in one process. */
@NullMarked
package io.pumphouse.local;

import org.jspecify.annotations.NullMarked;
