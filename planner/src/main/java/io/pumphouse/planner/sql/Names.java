package io.pumphouse.planner.sql;

import io.pumphouse.model.type.Column;
import io.pumphouse.planner.api.Spelling;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;

/** Finds a name among others: as typed if one matches exactly, and otherwise ignoring case. */
final class Names {
    private static final int MOST_LISTED = 20;

    private Names() {}

    /** The place of the name, or -1. */
    static int find(List<String> names, String typed, SqlNode where) {
        Predicate<String> matches = names.contains(typed) ? typed::equals : typed::equalsIgnoreCase;
        List<String> found = names.stream().filter(matches).toList();
        if (found.size() > 1) {
            throw SqlException.at(
                    where, typed + " could mean " + String.join(" or ", found) + "; spell it exactly, or rename one");
        }
        return found.isEmpty() ? -1 : names.indexOf(found.get(0));
    }

    static List<String> of(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** The end of a message: the nearest name, or else all of them. */
    static String hint(String typed, List<String> names, String listIntroduction) {
        String list = names.stream()
                .limit(MOST_LISTED)
                .collect(Collectors.joining(", ", "", names.size() > MOST_LISTED ? ", ..." : ""));
        return Spelling.nearest(typed, names.stream())
                .map(name -> "; did you mean " + name + "?")
                .orElse("; " + listIntroduction + " " + list);
    }
}
