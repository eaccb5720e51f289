package io.pumphouse.planner.sql;

import org.jspecify.annotations.Nullable;

/** A stream's name as it was typed, without its quotes. */
public record StreamName(@Nullable String namespace, String name) {
    @Override
    public String toString() {
        return namespace == null ? name : namespace + "." + name;
    }
}
