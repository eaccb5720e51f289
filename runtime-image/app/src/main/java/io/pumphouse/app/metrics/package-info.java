/** What Prometheus scrapes from a pod. */
@NullMarked
package io.pumphouse.app.metrics;

import org.jspecify.annotations.NullMarked;
