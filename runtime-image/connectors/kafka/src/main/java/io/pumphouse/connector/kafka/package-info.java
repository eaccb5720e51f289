/** Reads and writes Kafka topics. */
@NullMarked
package io.pumphouse.connector.kafka;

import org.jspecify.annotations.NullMarked;
