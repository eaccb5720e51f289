/** A real Kafka broker for tests, demos and benchmarks. */
@NullMarked
package io.pumphouse.testkit.kafka;

import org.jspecify.annotations.NullMarked;
