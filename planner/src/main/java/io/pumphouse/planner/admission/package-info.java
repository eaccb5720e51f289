/** Judges one write before it is stored: what to refuse, and what only to warn of. */
@NullMarked
package io.pumphouse.planner.admission;

import org.jspecify.annotations.NullMarked;
