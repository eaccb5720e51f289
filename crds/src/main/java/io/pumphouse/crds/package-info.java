/** The resources of the group pumphouse.io, from which their definitions are generated. */
@NullMarked
package io.pumphouse.crds;

import org.jspecify.annotations.NullMarked;
