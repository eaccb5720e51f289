/** The host's threads, behind an interface that a simulation can drive one step at a time. */
@NullMarked
package io.pumphouse.local.work;

import org.jspecify.annotations.NullMarked;
