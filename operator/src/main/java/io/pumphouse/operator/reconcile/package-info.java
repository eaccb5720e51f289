/** The reconcilers: one for each kind, woken by its resource, by a new plan or by a pod's report. */
@NullMarked
package io.pumphouse.operator.reconcile;

import org.jspecify.annotations.NullMarked;
