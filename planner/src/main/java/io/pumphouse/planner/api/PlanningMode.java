package io.pumphouse.planner.api;

/** Who is planning. */
public enum PlanningMode {
    /** The operator: a new pipeline waits until its membership is still. */
    CLUSTER,
    /** {@code pumphouse validate}: nothing waits, and an absent Secret is a warning. Its plans are not fit to run. */
    OFFLINE,
    /** {@code pumphouse run}: nothing waits, and local addresses get no warning. */
    LOCAL
}
