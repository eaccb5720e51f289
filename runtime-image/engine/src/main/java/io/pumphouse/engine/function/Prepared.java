package io.pumphouse.engine.function;

import io.pumphouse.model.function.Notation;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.BytesVector;
import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses an argument that has a {@link Notation}, again only when its text changes. */
public final class Prepared {
    private final Function<String, Object> parser;
    private byte[] knownText = new byte[0];
    private @Nullable Object known;

    private Prepared(Function<String, Object> parser) {
        this.parser = parser;
    }

    public static Prepared as(Notation notation) {
        return new Prepared(notation::parse);
    }

    public static Prepared regex() {
        return new Prepared(text -> new Regex((Pattern) Notation.REGEX.parse(text)));
    }

    public Object of(BytesVector text, int row) {
        int start = text.starts[row];
        if (known == null
                || !Arrays.equals(knownText, 0, knownText.length, text.arrays[row], start, start + text.lengths[row])) {
            known = parse(text.text(row));
            knownText = text.bytes(row);
        }
        return known;
    }

    public Object parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new BadValueException(String.valueOf(e.getMessage()));
        }
    }
}
