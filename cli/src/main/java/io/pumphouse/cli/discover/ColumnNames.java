package io.pumphouse.cli.discover;

import io.pumphouse.cli.console.TerminalText;
import java.util.Collection;
import java.util.regex.Pattern;

/** The names of columns, as SQL can have them. */
final class ColumnNames {
    private static final int LONGEST = 128;
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private ColumnNames() {}

    /** Whether quotes are all that it may need. */
    static boolean isLegal(String name) {
        return !name.isBlank()
                && name.length() <= LONGEST
                && TerminalText.of(name).equals(name);
    }

    static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    static String quoted(String name) {
        return isPlain(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A plain name, like this one, that is none of the others. */
    static String substitute(String name, int place, Collection<String> others) {
        String stem = isPlain(name) && name.length() < LONGEST / 2 ? "data_" + name : "column_" + (place + 1);
        while (others.stream().anyMatch(stem::equalsIgnoreCase)) {
            stem += "_" + (place + 1);
        }
        return stem;
    }
}
