package io.pumphouse.planner.api;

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
        for (ResourceKind value : values()) {
            if (value.kind.equals(kind)) {
                return value;
            }
        }
        throw new IllegalArgumentException(kind + " is not a kind of Pumphouse");
    }

    /** As in a manifest. */
    @Override
    public String toString() {
        return kind;
    }
}
