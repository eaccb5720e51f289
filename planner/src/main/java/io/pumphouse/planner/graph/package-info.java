/** How pumps and writers are joined: cycles, runtimes, pipelines, start order, and who may run. */
@NullMarked
package io.pumphouse.planner.graph;

import org.jspecify.annotations.NullMarked;
