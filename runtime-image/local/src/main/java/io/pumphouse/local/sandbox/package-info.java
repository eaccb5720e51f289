/** The paths and addresses that connectors may use. */
@NullMarked
package io.pumphouse.local.sandbox;

import org.jspecify.annotations.NullMarked;
