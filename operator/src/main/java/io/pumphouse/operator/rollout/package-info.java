/** Brings each runtime's pod to its plan, and finds out how it fares. */
@NullMarked
package io.pumphouse.operator.rollout;

import org.jspecify.annotations.NullMarked;
