/** The contract that every source and sink passes, and tools for a connector's own tests. */
@NullMarked
package io.pumphouse.testkit.connector;

import org.jspecify.annotations.NullMarked;
