package io.pumphouse.bench;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A generated stream or table. The same input is the same on every machine, and has its time in the column ts. */
interface Input {
    /** In SQL. */
    String name();

    /** Both engines read this declaration. */
    String columns();

    /** Names the stored rows. Any change to the generator must change it, so that they are made anew. */
    String id();

    /** Gives its part of an input of this size, in time order: each row's values by name, in the columns' order. */
    void generate(long size, Consumer<Map<String, @Nullable Object>> to);

    /** Whether the fields of a JSON object come in any order. */
    default boolean reordered() {
        return false;
    }

    /** The key, if this is a table that is looked up and not a stream. */
    default @Nullable String tableKey() {
        return null;
    }
}
