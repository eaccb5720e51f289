/** The Kubernetes objects that a runtime should have: pure functions of its spec and plan. */
@NullMarked
package io.pumphouse.operator.workload;

import org.jspecify.annotations.NullMarked;
