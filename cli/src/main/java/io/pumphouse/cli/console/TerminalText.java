package io.pumphouse.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Makes text from files and data safe to print: none of it can move the cursor, fake a line or reorder one. */
public final class TerminalText {
    private TerminalText() {}

    public static String of(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(point -> shown.append(spell(point)));
        return shown.toString();
    }

    /** Bytes that are not UTF-8 are shown as {@code \xNN}. */
    public static String of(byte[] bytes) {
        StringBuilder shown = new StringBuilder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        CharsetDecoder decoder = UTF_8.newDecoder();
        while (in.hasRemaining()) {
            boolean malformed = decoder.decode(in, text.clear(), true).isError();
            shown.append(of(text.flip().toString()));
            if (malformed) {
                shown.append("\\x").append(HexFormat.of().toHexDigits(in.get()));
            }
        }
        return shown.toString();
    }

    private static String spell(int point) {
        return switch (point) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default ->
                switch (Character.getType(point)) {
                    case Character.CONTROL,
                            Character.FORMAT,
                            Character.SURROGATE,
                            Character.LINE_SEPARATOR,
                            Character.PARAGRAPH_SEPARATOR ->
                        // As JSON spells it, so that a line of JSON stays the same value.
                        Character.toString(point)
                                .chars()
                                .mapToObj(unit -> String.format("\\u%04x", unit))
                                .collect(Collectors.joining());
                    default -> Character.toString(point);
                };
        };
    }
}
