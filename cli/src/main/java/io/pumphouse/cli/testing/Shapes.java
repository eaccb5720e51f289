package io.pumphouse.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.manifest.Located;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.value.ValueText;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Takes values from a test file, and refuses those of another shape. {@code what} names the value in a message. */
final class Shapes {
    private Shapes() {}

    static Map<String, Located> map(Located value, String what) {
        if (!value.json().isObject()) {
            throw new Mistake(value, what + " must be a map");
        }
        return value.children();
    }

    static Map<String, Located> fields(Located value, String what, String... keys) {
        map(value, what).forEach((key, field) -> {
            if (!List.of(keys).contains(key)) {
                throw Mistake.unknown(field, "unknown key " + key + " in " + what, key, List.of(keys));
            }
        });
        return value.children();
    }

    static List<Located> list(Located value, String what) {
        if (!value.json().isArray()) {
            throw new Mistake(value, what + " must be a list; an empty one is []");
        }
        return List.copyOf(value.children().values());
    }

    static String text(Located value, String what) {
        if (!value.json().isTextual()) {
            throw new Mistake(value, what + " must be one value; quote it if it has brackets or a colon");
        }
        return value.json().asText();
    }

    /** Gives a parser's complaint the value's line. */
    static <T> T parsed(Located value, String what, Function<String, T> parser) {
        try {
            return parser.apply(text(value, what));
        } catch (BadValueException | IllegalArgumentException e) {
            throw new Mistake(value, what + ": " + e.getMessage());
        }
    }

    static long scalar(Located value, String what, SqlType type) {
        return parsed(value, what, text -> {
            byte[] bytes = text.getBytes(UTF_8);
            return ValueText.parseLong(bytes, 0, bytes.length, type);
        });
    }

    /** The one that a SQL name would match, with or without its namespace. */
    static QualifiedName named(String typed, Located where, Collection<QualifiedName> names, String complaint) {
        String wanted = typed.toLowerCase(Locale.ROOT).replace('_', '-');
        List<QualifiedName> found = names.stream()
                .filter(name -> name.name().equals(wanted) || name.toString().equals(wanted))
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw new Mistake(where, typed + " is in several namespaces; write one of " + found);
        }
        if (found.isEmpty()) {
            throw Mistake.unknown(
                    where,
                    complaint,
                    typed,
                    names.stream()
                            .map(name -> typed.contains("/") ? name.toString() : name.name())
                            .toList());
        }
        return found.get(0);
    }
}
