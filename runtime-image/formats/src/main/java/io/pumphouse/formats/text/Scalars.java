package io.pumphouse.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.Excerpt;
import io.pumphouse.spi.value.StringText;
import io.pumphouse.spi.value.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes scalars as a stream's options spell them, and names the option that would mend a bad one. */
public final class Scalars {
    private static final Pattern LEDGER_NEGATIVE = Pattern.compile("^(?:\\((\\d[^()]*+)\\)|(\\d[^-]*+)-)$");

    private final TimestampFormat timestamps;
    private final @Nullable DatePattern dates;
    private final @Nullable Pattern grouped;
    private final boolean decimalComma;

    public Scalars(Options options) {
        timestamps = TimestampFormat.of(options.text(TextOptions.TIMESTAMP_FORMAT));
        dates = options.find(TextOptions.DATE_FORMAT)
                .map(pattern -> new DatePattern(TextOptions.DATE_FORMAT, pattern))
                .orElse(null);
        boolean markIsSet = options.isSet(TextOptions.DECIMAL_SEPARATOR);
        decimalComma =
                markIsSet && options.choice(TextOptions.DECIMAL_SEPARATOR).equals(",");
        grouped = markIsSet
                ? Pattern.compile("[+-]?[1-9]\\d{0,2}(?:%s\\d{3})++(?:%s\\d*)?"
                        .formatted(decimalComma ? "\\." : ",", decimalComma ? "," : "\\."))
                : null;
    }

    public static boolean isNumeric(TypeKind kind) {
        return kind.isInteger() || kind == TypeKind.DECIMAL || kind.isFloating();
    }

    /** Whether values of this type are written as numbers. */
    public boolean writesNumber(SqlType type) {
        return isNumeric(type.kind())
                || (type.kind() == TypeKind.TIMESTAMP && timestamps instanceof TimestampFormat.Epoch);
    }

    /** Whether a pattern spells this type, so that it may hold any character. */
    public boolean hasPattern(SqlType type) {
        return type.kind() == TypeKind.DATE
                ? dates != null
                : type.kind() == TypeKind.TIMESTAMP && timestamps instanceof TimestampFormat.Patterned;
    }

    TimestampFormat timestamps() {
        return timestamps;
    }

    boolean hasDecimalSeparator() {
        return grouped != null;
    }

    public boolean hasDecimalComma() {
        return decimalComma;
    }

    /** Reads text in which a number follows DECIMAL_SEPARATOR. */
    public void readLocal(Vector vector, int row, byte[] text, int from, int to) {
        try {
            readWithMark(vector, row, text, from, to);
        } catch (BadValueException e) {
            String typed = isNumeric(vector.type.kind()) ? StringText.trimmed(text, from, to) : "";
            String usual = usualSpelling(typed);
            if (usual.equals(typed)) {
                throw e;
            }
            byte[] number = usual.getBytes(UTF_8);
            readWithMark(vector, row, number, 0, number.length);
        }
    }

    /** Full-width digits, and the negative numbers of ledgers: (7.25) and 7.25-. */
    private static String usualSpelling(String number) {
        char[] narrow = number.toCharArray();
        for (int i = 0; i < narrow.length; i++) {
            if (narrow[i] >= '\uFF0B' && narrow[i] <= '\uFF19') {
                narrow[i] = (char) (narrow[i] - '\uFF10' + '0');
            }
        }
        return LEDGER_NEGATIVE.matcher(new String(narrow)).replaceFirst("-$1$2");
    }

    private void readWithMark(Vector vector, int row, byte[] text, int from, int to) {
        if (grouped != null && isNumeric(vector.type.kind())) {
            byte[] number = withDecimalPoint(grouped, text, from, to);
            read(vector, row, number, 0, number.length);
        } else {
            read(vector, row, text, from, to);
        }
    }

    public void read(Vector vector, int row, byte[] text, int from, int to) {
        TypeKind kind = vector.type.kind();
        try {
            if (kind == TypeKind.TIMESTAMP) {
                ((LongVector) vector).set(row, timestamps.parse(text, from, to, vector.type));
            } else if (kind == TypeKind.DATE && dates != null) {
                ((LongVector) vector).set(row, dates.parseDay(text, from, to));
            } else {
                ValueText.parse(vector, row, text, from, to);
            }
        } catch (BadValueException e) {
            throw new BadValueException(e.getMessage() + advice(vector.type, text, from, to));
        }
    }

    /** As {@link #write}, but a number follows DECIMAL_SEPARATOR. */
    public void writeLocal(Vector vector, int row, ByteOutput out) {
        int start = out.size();
        write(vector, row, out);
        if (decimalComma && isNumeric(vector.type.kind())) {
            for (int at = start; at < out.size(); at++) {
                if (out.array()[at] == '.') {
                    out.array()[at] = ',';
                }
            }
        }
    }

    /** Writes a value that is not NULL. A number has a decimal point. */
    public void write(Vector vector, int row, ByteOutput out) {
        TypeKind kind = vector.type.kind();
        if (kind == TypeKind.TIMESTAMP) {
            timestamps.write(((LongVector) vector).values[row], vector.type, out);
        } else if (kind == TypeKind.DATE && dates != null) {
            dates.write(Instant.EPOCH.plus(Duration.ofDays(((LongVector) vector).values[row])), out);
        } else {
            ValueText.write(vector, row, out);
        }
    }

    private byte[] withDecimalPoint(Pattern groups, byte[] text, int from, int to) {
        String number = StringText.trimmed(text, from, to);
        String groupMark = decimalComma ? "." : ",";
        if (number.contains(groupMark) && !groups.matcher(number).matches()) {
            throw new BadValueException(Excerpt.of(text, from, to) + " is not a number with this DECIMAL_SEPARATOR");
        }
        return number.replace(groupMark, "").replace(',', '.').getBytes(UTF_8);
    }

    private String advice(SqlType type, byte[] text, int from, int to) {
        if (hasPattern(type)) {
            return "";
        }
        if (type.kind() == TypeKind.TIMESTAMP) {
            return "; TIMESTAMP_FORMAT can give the unit, such as EPOCH_MILLIS, or a pattern, such as dd/MM/yyyy HH:mm";
        }
        if (type.kind() == TypeKind.DATE) {
            return "; DATE_FORMAT can give a pattern, such as dd/MM/yyyy";
        }
        return isNumeric(type.kind()) && ByteSearch.contains(text, from, to, ',')
                ? "; set DECIMAL_SEPARATOR to ',' if the comma is the decimal mark, or to '.' if it groups thousands"
                : "";
    }
}
