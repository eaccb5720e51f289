/** Finds connectors and formats, and opens them as a plan says. */
@NullMarked
package io.pumphouse.engine.plugin;

import org.jspecify.annotations.NullMarked;
