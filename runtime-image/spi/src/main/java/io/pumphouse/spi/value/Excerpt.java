package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.spi.BadValueException;

/** The offending text, as a message shows it. */
public final class Excerpt {
    private static final int MAX_BYTES = 200;

    private Excerpt() {}

    /** The text in quotes. Long text is left out whole, since a secret that is cut short could not be masked. */
    public static String of(byte[] text, int from, int to) {
        return to - from > MAX_BYTES
                ? "a value of " + (to - from) + " bytes"
                : "'" + new String(text, from, to - from, UTF_8) + "'";
    }

    static BadValueException bad(byte[] text, int from, int to, String problem) {
        return new BadValueException(of(text, from, to) + " " + problem);
    }
}
