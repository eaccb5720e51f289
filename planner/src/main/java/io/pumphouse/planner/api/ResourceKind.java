package io.pumphouse.planner.api;

import java.util.Arrays;

/** The kinds of resource that get a verdict. */
public enum ResourceKind {
    SERVER("ForeignServer"),
    STREAM("ForeignStream"),
    PUMP("Pump"),
    WRITER("SinkWriter"),
    RUNTIME("PumpRuntime");

    private final String kind;

    ResourceKind(String kind) {
        this.kind = kind;
    }

    /** By the {@code kind} of a manifest. */
    public static ResourceKind of(String kind) {
        return Arrays.stream(values())
                .filter(value -> value.kind.equals(kind))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(kind + " is not a kind of Pumphouse"));
    }

    /** As in a manifest. */
    @Override
    public String toString() {
        return kind;
    }
}
