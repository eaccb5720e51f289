/** Runs the stages of pipelines as Flink jobs. Flink places the tasks, carries their parcels, aligns barriers and notices failures. */
@NullMarked
package io.pumphouse.flink;

import org.jspecify.annotations.NullMarked;
