/** What Prometheus scrapes from the operator. */
@NullMarked
package io.pumphouse.operator.metrics;

import org.jspecify.annotations.NullMarked;
