package io.pumphouse.model.report;

/** How a member fares in its pod. */
public enum Phase {
    STARTING,
    RUNNING,
    /** An outside system is down; nothing is lost. */
    RETRYING,
    STOPPED,
    COMPLETED,
    /** It will not go on until a user acts. */
    FAILED
}
