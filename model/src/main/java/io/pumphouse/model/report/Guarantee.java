package io.pumphouse.model.report;

/** How often a row reaches its sink, strongest first. */
public enum Guarantee {
    EXACTLY_ONCE,
    AT_LEAST_ONCE,
    BEST_EFFORT
}
