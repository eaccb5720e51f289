/** One running pipeline. */
@NullMarked
package io.pumphouse.local.pipeline;

import org.jspecify.annotations.NullMarked;
