package io.pumphouse.model.option;

/** Whether rows are read from an outside system or written to it. */
public enum Direction {
    SOURCE,
    SINK
}
