package io.pumphouse.cli.testing;

import io.pumphouse.cli.manifest.Located;
import io.pumphouse.planner.api.Spelling;
import java.util.Collection;
import java.util.stream.Collectors;

/** Something wrong in a test file. The message gives the cause and the fix. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MOST_NAMED = 20;

    final int line;

    Mistake(Located where, String message) {
        super(message);
        line = where.line();
    }

    /** Adds the nearest right name, or else all of them. */
    static Mistake unknown(Located where, String message, String typed, Collection<String> known) {
        return new Mistake(
                where,
                message
                        + Spelling.hint(typed, known.stream())
                                .orElse(
                                        known.isEmpty()
                                                ? ""
                                                : known.stream()
                                                        .distinct()
                                                        .limit(MOST_NAMED)
                                                        .collect(Collectors.joining(", ", "; use one of ", ""))));
    }
}
