package io.pumphouse.importer.ddl;

import io.pumphouse.importer.script.Cursor;
import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An option or a pump's variable, with the comments that go above it. */
public record Option(String name, String value, Place place, List<String> comments) {
    /** A list of {@code name 'value'}. Commas may be missing or spare, and an equals sign may stand between. */
    public static List<Option> readAll(Span list, Dialect dialect, Notes notes) {
        List<Option> options = new ArrayList<>();
        Cursor in = new Cursor(list);
        List<String> comments = new ArrayList<>();
        while (!in.atEnd()) {
            Span rest = in.rest();
            if (in.accept(",")) {
                comments.addAll(rest.sub(0, 1).comments());
                continue;
            }
            String name = name(in, dialect);
            in.accept("=");
            String value = in.accept("$") ? defaultOfVariable(in, name, notes) : value(in);
            comments.addAll(rest.sub(0, rest.size() - in.rest().size()).comments());
            options.add(new Option(name, value, rest.place(), List.copyOf(comments)));
            comments.clear();
            if (options.size() > Limits.OPTIONS) {
                throw new ScriptError(rest.place(), "there are over " + Limits.OPTIONS + " options");
            }
        }
        return options;
    }

    /** Names such as {@code HEADER_Content-Type} and {@code batch.size} are seen without quotes. */
    private static String name(Cursor in, Dialect dialect) {
        Span rest = in.rest();
        if (!rest.isName(0)) {
            throw in.expected("the name of an option");
        }
        int end = 1;
        while ((rest.is(end, "-") || rest.is(end, "."))
                && (rest.isName(end + 1) || rest.isKind(end + 1, Token.Kind.NUMBER))) {
            end += 2;
        }
        Span name = in.take(end);
        return end == 1 && dialect != Dialect.SPRINGQL
                ? name.get(0).name()
                : name.tokens().stream().map(Token::value).collect(Collectors.joining());
    }

    /** Each pump could give a stream another value, as in {@code DIRECTORY $(dir) DEFAULT 'in'}. */
    private static String defaultOfVariable(Cursor in, String option, Notes notes) {
        Span variable = in.brackets("the variable");
        notes.error(
                variable.place(),
                "option " + option
                        + " cannot come from a variable, so only its default is kept; make a stream for each value");
        return in.accept("DEFAULT") ? value(in) : "";
    }

    private static String value(Cursor in) {
        boolean bare = in.sees(Token.Kind.NUMBER) || in.sees("TRUE") || in.sees("FALSE");
        return bare ? in.take(1).get(0).value() : in.string("the option's value");
    }

    public boolean is(String other) {
        return name.equalsIgnoreCase(other);
    }

    /** Whether its value is the path of a file of Kafka's client settings. */
    public boolean namesSettingsFile() {
        return is("kafka.consumer.config") || is("kafka.producer.config");
    }

    public Option with(String newName, String newValue) {
        return new Option(newName, newValue, place, comments);
    }

    /** The last one wins. */
    public static Optional<String> value(List<Option> options, String name) {
        return options.stream()
                .filter(option -> option.is(name))
                .map(Option::value)
                .reduce((earlier, later) -> later);
    }

    /** Each name once, with the value of the later list. */
    public static List<Option> merge(List<Option> earlier, List<Option> later) {
        Map<String, Option> merged = new LinkedHashMap<>();
        for (Option option : Stream.concat(earlier.stream(), later.stream()).toList()) {
            // Columns may differ only in case, and each has its own path.
            merged.put(option.name.endsWith("PATH") ? option.name : option.name.toUpperCase(Locale.ROOT), option);
        }
        return List.copyOf(merged.values());
    }

    @Override
    public String toString() {
        return name;
    }
}
