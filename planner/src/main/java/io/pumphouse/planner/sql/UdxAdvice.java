package io.pumphouse.planner.sql;

import java.util.Locale;
import java.util.Optional;

/** What takes the place of the table functions that SQLstream shipped as Java classes. */
public final class UdxAdvice {
    private UdxAdvice() {}

    /** Goes by a part of the function's name or its class's, since each script chooses the first for itself. */
    public static Optional<String> of(String name) {
        String word = name.toLowerCase(Locale.ROOT).replace("_", "");
        if (word.contains("lookup")) {
            return Optional.of("write a LEFT JOIN to a stream with mode: Table, whose CACHE_TTL sets the caching");
        }
        if (word.contains("parse")) {
            return Optional.of("set PARSER on the stream, or split the column with JSON_VALUE, REGEX_LOG_PARSE or"
                    + " VARIABLE_COLUMN_LOG_PARSE in the select list");
        }
        if (word.contains("throttl")) {
            return Optional.of("read the cursor's query directly, since a slow sink holds its sources back by itself");
        }
        if (word.contains("telemetry") || word.matches("get\\w+info(forever)?")) {
            return Optional.of("a pump's status has its rows, lag and errors, and error_stream has its bad rows");
        }
        return Optional.empty();
    }
}
