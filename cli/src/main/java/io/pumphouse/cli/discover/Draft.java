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

    /** Takes a column that the data itself declares. */
    void adopt(Column column, Probe probe) {
        if (hasLegalNames(column) && !probe.isTaken(column.name())) {
            columns.add(column);
        } else {
            notes.add(column.name() + " is left out, since it has a name that a stream cannot use.");
        }
    }

    private static boolean hasLegalNames(Column column) {
        return ColumnNames.isLegal(column.name())
                && column.type().children().stream().allMatch(Draft::hasLegalNames);
    }

    /** Sets an option unless it has been given. */
    void propose(String option, String value, Probe probe) {
        if (!probe.has(option)) {
            options.putIfAbsent(option, value);
        }
    }
}
