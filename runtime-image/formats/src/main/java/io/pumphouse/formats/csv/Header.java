package io.pumphouse.formats.csv;

import io.pumphouse.model.type.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The cells of a header row, as they were written, and the separator between them. */
record Header(char separator, List<String> names) {
    static final int ABSENT = -1;
    static final int TWICE = -2;

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\h\\v_-]+");

    /** Whether enough of the names are the declared ones that this cannot be a row of data. */
    boolean describes(List<Column> columns) {
        int matches = matches(columns);
        return matches >= Math.max(1, Math.min(2, columns.size())) && 2 * matches >= Math.min(width(), columns.size());
    }

    int matches(List<Column> columns) {
        return (int)
                IntStream.of(cellsOf(columns)).filter(cell -> cell != ABSENT).count();
    }

    /** Each column's cell, ABSENT or TWICE. A name matches exactly if it can, and else whatever its case and spacing. */
    int[] cellsOf(List<Column> columns) {
        Set<String> declared = columns.stream().map(Column::name).collect(Collectors.toSet());
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> loose = new HashMap<>();
        for (int cell = 0; cell < names.size(); cell++) {
            String name = names.get(cell).strip();
            if (declared.contains(name)) {
                exact.merge(name, cell, (first, second) -> TWICE);
            } else if (!name.isEmpty()) {
                loose.merge(loosely(name), cell, (first, second) -> TWICE);
            }
        }
        return columns.stream()
                .mapToInt(
                        column -> exact.getOrDefault(column.name(), loose.getOrDefault(loosely(column.name()), ABSENT)))
                .toArray();
    }

    /** How many cells there are up to the last one with a name. */
    int width() {
        int width = names.size();
        while (width > 0 && names.get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }

    /** Whether the writer put blanks after the separators, or lined the cells up. */
    boolean isPadded() {
        return names.size() > 1 && names.stream().skip(1).allMatch(name -> name.startsWith(" "));
    }

    private static String loosely(String name) {
        String bare = name.replace("\"", "");
        return BETWEEN_WORDS
                .matcher(bare)
                .replaceAll("")
                .replaceFirst("^[#']", "")
                .toLowerCase(Locale.ROOT);
    }
}
