/** Packs what Maven built into container images. */
@NullMarked
package io.pumphouse.images;

import org.jspecify.annotations.NullMarked;
