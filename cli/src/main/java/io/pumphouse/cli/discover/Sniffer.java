package io.pumphouse.cli.discover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.CommandFailure;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** Tells a sample's format and encoding from its bytes. */
final class Sniffer {
    private static final String ENCODING = "CHARACTER_ENCODING";
    /** A line or two of something else may come first. */
    private static final Pattern JSON = Pattern.compile("(?:.*+\\R){0,2}?\\s*+(\\[\\s*+)?\\{\\s*+[\"}]");

    private static final Pattern ARRAY_A_LINE = Pattern.compile("\\s*+\\[[\"\\d-][^],\\n]*+,[^]\\n]*+]\\s*?(\\R|$)");

    private static final String WINDOWS = "windows-1252";

    private Sniffer() {}

    static String format(Sample sample) {
        String start = new String(sample.first(), 0, Math.min(sample.first().length, 4096), ISO_8859_1);
        if (start.startsWith("PAR1")) {
            return "PARQUET";
        }
        if (start.startsWith("Obj\1")) {
            return "AVRO";
        }
        if (start.startsWith("ORC") && start.matches("(?s).*[\\x00-\\x08].*")) {
            return "ORC";
        }
        String text =
                hasWideMark(start) ? start.substring(2).replace("\0", "") : start.replaceFirst("^\357\273\277", "");
        if (text.startsWith("\37\213")) {
            throw new CommandFailure("it is packed; name it *.gz, or pass --option FILE_COMPRESSION=gzip");
        }
        if (text.lines().limit(1).anyMatch(line -> line.contains("\0"))
                || text.stripLeading().startsWith("<")) {
            throw new CommandFailure("it is neither CSV nor JSON, nor a file of Avro, Parquet or ORC;"
                    + " write its columns by hand, or export it as CSV");
        }
        if (ARRAY_A_LINE.matcher(text).lookingAt()) {
            throw new CommandFailure("its lines are JSON arrays, whose values have no names;"
                    + " export objects instead, or pass --option PARSER=csv if it is CSV");
        }
        return JSON.matcher(text).lookingAt() ? "JSON" : "CSV";
    }

    static void encoding(Sample sample, Probe probe, Draft draft) {
        boolean marked = hasWideMark(new String(sample.first(), 0, Math.min(sample.first().length, 2), ISO_8859_1));
        if (!marked && !probe.has(ENCODING) && !sample.pieces().allMatch(Sniffer::isUtf8)) {
            draft.options.put(ENCODING, WINDOWS);
            draft.notes.add("The text is not UTF-8. " + WINDOWS + " is a guess: check " + ENCODING + ".");
        }
    }

    private static boolean hasWideMark(String start) {
        return start.startsWith("\377\376") || start.startsWith("\376\377");
    }

    /** It may end inside a character. */
    private static boolean isUtf8(byte[] bytes) {
        return !UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), false)
                .isError();
    }
}
