package io.pumphouse.model.type;

import java.util.List;

/** A column of a stream or a field of a ROW. The name keeps its case as typed. */
public record Column(String name, SqlType type, boolean nullable) {
    public static Column nullable(String name, SqlType type) {
        return new Column(name, type, true);
    }

    public static Column notNull(String name, SqlType type) {
        return new Column(name, type, false);
    }

    /** The place of the column with this name, ignoring case unless one matches exactly; -1 if none. */
    public static int indexOf(List<Column> columns, String name) {
        int found = -1;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name.equals(name)) {
                return i;
            }
            if (found < 0 && columns.get(i).name.equalsIgnoreCase(name)) {
                found = i;
            }
        }
        return found;
    }

    @Override
    public String toString() {
        return name + " " + type + (nullable ? "" : " NOT NULL");
    }
}
