/** Turns verdicts and reports into status and events. */
@NullMarked
package io.pumphouse.operator.status;

import org.jspecify.annotations.NullMarked;
