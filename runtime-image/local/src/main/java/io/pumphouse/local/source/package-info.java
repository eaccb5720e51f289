/** Reads sources on threads of their own. */
@NullMarked
package io.pumphouse.local.source;

import org.jspecify.annotations.NullMarked;
