package io.pumphouse.model.plan;

/** What a bad row does. */
public enum OnError {
    DEAD_LETTER,
    STOP
}
