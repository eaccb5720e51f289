/** Runs each case as a whole process on Pumphouse and on Flink SQL, and compares cost and output. */
@NullMarked
package io.pumphouse.bench;

import org.jspecify.annotations.NullMarked;
