/** Turns resources, and what was accepted before, into plans and verdicts. */
@NullMarked
package io.pumphouse.planner;

import org.jspecify.annotations.NullMarked;
