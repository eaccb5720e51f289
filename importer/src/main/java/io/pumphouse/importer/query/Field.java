package io.pumphouse.importer.query;

import org.jspecify.annotations.Nullable;

/**
 * A column that a query gives, or a run of columns whose names are unknown.
 *
 * @param name as the old system stored it; empty for a run
 * @param owner the undeclared stream whose columns a run is
 */
record Field(String name, Value value, @Nullable Undeclared owner) {
    static final String ROWTIME = "ROWTIME";

    static Field of(String name, Value value) {
        return new Field(name, value, null);
    }

    static Field run(@Nullable Undeclared owner) {
        return new Field("", Value.UNKNOWN, owner);
    }

    boolean isRun() {
        return name.isEmpty();
    }

    boolean isRowtime() {
        return name.equalsIgnoreCase(ROWTIME);
    }
}
