package io.pumphouse.spi;

/**
 * How far a sink has got. An exactly-once sink commits it with the rows.
 *
 * @param stateId whose rows they are: letters, digits and dashes, new whenever the writer's backlog is dropped
 * @param sequence grows with every round that has rows
 */
public record Marker(String stateId, long sequence) {}
