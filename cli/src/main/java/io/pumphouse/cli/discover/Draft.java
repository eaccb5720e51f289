package io.pumphouse.cli.discover;

import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ForeignStream as far as it has been worked out. */
final class Draft {
    final List<Column> columns = new ArrayList<>();
    final Map<String, String> options = new LinkedHashMap<>();

    /** What its reader should know or decide. None quotes a value of the sample. */
    final List<String> notes = new ArrayList<>();

    @Nullable
    String rowtime;

    long latenessSeconds;
    boolean isTable;

    /** Sets an option unless it has been given. */
    void propose(String option, String value, Probe probe) {
        if (!probe.has(option)) {
            options.putIfAbsent(option, value);
        }
    }
}
