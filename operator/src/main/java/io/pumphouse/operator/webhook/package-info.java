/** The validating webhook, which every replica serves, and its certificate. */
@NullMarked
package io.pumphouse.operator.webhook;

import org.jspecify.annotations.NullMarked;
