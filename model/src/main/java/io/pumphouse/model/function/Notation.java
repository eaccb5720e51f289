package io.pumphouse.model.function;

import io.pumphouse.model.plan.TimeGrain;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a text argument is written in. A function takes it as the class that it is parsed to. */
public enum Notation {
    REGEX(Pattern.class, ProbedPattern::compile),
    DATE_FORMAT(DateLetters.class, DateLetters::new),
    ZONE(ZoneId.class, Notation::zone),
    UNIT(TimeGrain.class, text -> named(TimeGrain.values(), "unit", text)),
    TIME_FIELD(TimeField.class, text -> named(TimeField.values(), "field", text)),
    JSON_PATH(JsonPath.class, JsonPath::parse),
    COLUMNS(ColumnLayout.class, ColumnLayout::parse),
    LOG_FORMAT(LogFormat.class, LogFormat::parse);

    public static final int LONGEST = 10_000;

    private final Class<?> type;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method or a constructor.
    private final Function<String, Object> parser;

    Notation(Class<?> type, Function<String, Object> parser) {
        this.type = type;
        this.parser = parser;
    }

    public static Optional<Notation> parsedTo(Class<?> type) {
        return Stream.of(values()).filter(notation -> notation.type == type).findFirst();
    }

    /** Throws an {@link IllegalArgumentException} whose message gives the cause and the fix. */
    public Object parse(String text) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("a pattern, format or path may have at most " + LONGEST + " characters");
        }
        return parser.apply(text);
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name.strip());
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("no such time zone; write one such as Europe/Paris, UTC or +05:30", e);
        }
    }

    private static Object named(Enum<?>[] choices, String what, String name) {
        return Stream.of(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no such " + what + "; write one of "
                        + Stream.of(choices).map(Enum::name).collect(Collectors.joining(", "))));
    }
}
