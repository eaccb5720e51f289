package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A value of any scalar type from and to text. Text that is no value of the type throws {@link BadValueException}. */
public final class ValueText {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private ValueText() {}

    /** Sets a row from outside data, which is never cut to fit. A string vector may go on referring to the bytes. */
    public static void parse(Vector vector, int row, byte[] text, int from, int to) {
        SqlType type = vector.type;
        if (vector instanceof LongVector longs) {
            longs.set(row, parseLong(text, from, to, type));
        } else if (vector instanceof BytesVector strings) {
            if (type.kind().isText()) {
                StringText.setText(strings, row, text, from, to);
            } else {
                byte[] bytes = StringText.parseBinary(text, from, to);
                StringText.setBinary(strings, row, bytes, 0, bytes.length);
            }
        } else if (vector instanceof DoubleVector doubles) {
            doubles.set(
                    row,
                    type.kind() == TypeKind.REAL
                            ? NumberText.parseReal(text, from, to)
                            : NumberText.parseDouble(text, from, to));
        } else if (vector instanceof WideDecimalVector decimals) {
            NumberText.parseWideDecimal(decimals, row, text, from, to);
        } else {
            throw Excerpt.bad(text, from, to, "is not a value of " + type);
        }
    }

    public static void parse(Vector vector, int row, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        parse(vector, row, utf8, 0, utf8.length);
    }

    /** As {@link #parse}, but as CAST does it: an integer is rounded, and a string is cut to its length. */
    public static void cast(Vector vector, int row, byte[] text, int from, int to) {
        if (vector.type.kind().isInteger()) {
            ((LongVector) vector).set(row, NumberText.roundInteger(text, from, to, vector.type));
        } else if (vector.type.kind().isText()) {
            StringText.setTruncated((BytesVector) vector, row, text, from, to);
        } else {
            parse(vector, row, text, from, to);
        }
    }

    /** For any type that a {@link LongVector} holds. */
    public static long parseLong(byte[] text, int from, int to, SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> parseBoolean(text, from, to) ? 1 : 0;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> NumberText.parseInteger(text, from, to, type);
            case DECIMAL -> NumberText.parseDecimal(text, from, to, type);
            case DATE -> TimeText.parseDate(text, from, to);
            case TIME -> TimeText.parseTime(text, from, to, type);
            case TIMESTAMP -> TimeText.parseTimestamp(text, from, to, type);
            case INTERVAL -> IntervalText.parseMicros(text, from, to);
            case INTERVAL_MONTHS -> IntervalText.parseMonths(text, from, to);
            case REAL, DOUBLE, CHAR, VARCHAR, BINARY, VARBINARY, ARRAY, MAP, ROW -> throw notLong(type);
        };
    }

    /** Takes true, yes, on and 1, their opposites and t, f, y and n, in any letter case. */
    public static boolean parseBoolean(byte[] text, int from, int to) {
        if (Arrays.equals(text, from, to, TRUE, 0, TRUE.length)) {
            return true;
        }
        return !Arrays.equals(text, from, to, FALSE, 0, FALSE.length) && spelledBoolean(text, from, to);
    }

    /** Writes a scalar that is not NULL so that {@link #parse} reads it back: times in ISO 8601, binary in Base64. */
    public static void write(Vector vector, int row, ByteOutput out) {
        SqlType type = vector.type;
        if (vector instanceof LongVector longs) {
            writeLong(longs.values[row], type, out);
        } else if (vector instanceof BytesVector strings) {
            int start = strings.starts[row];
            if (type.kind().isText()) {
                out.write(strings.arrays[row], start, strings.lengths[row]);
            } else {
                StringText.writeBase64(strings.arrays[row], start, start + strings.lengths[row], out);
            }
        } else if (vector instanceof DoubleVector doubles) {
            if (type.kind() == TypeKind.REAL) {
                NumberText.writeReal(doubles.values[row], out);
            } else {
                NumberText.writeDouble(doubles.values[row], out);
            }
        } else {
            writeWide((WideDecimalVector) vector, row, out);
        }
    }

    /** Writes a value that is not NULL as CAST to a string does: TRUE and FALSE, and timestamps with no T or Z. */
    public static void writeSql(Vector vector, int row, ByteOutput out) {
        if (vector instanceof LongVector longs) {
            writeSqlLong(longs.values[row], vector.type, out);
        } else if (vector.type.kind().isNested() || vector.type.kind().isBinary()) {
            out.write(display(vector, row).getBytes(UTF_8));
        } else {
            write(vector, row, out);
        }
    }

    /** As {@link #write}, for any type that a {@link LongVector} holds. */
    public static void writeLong(long value, SqlType type, ByteOutput out) {
        switch (type.kind()) {
            case BOOLEAN -> out.write(value != 0 ? TRUE : FALSE);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> NumberText.writeInteger(value, out);
            case DECIMAL -> NumberText.writeDecimal(value, type.scale(), out);
            case DATE -> TimeText.writeDate(value, out);
            case TIME -> TimeText.writeTime(value, out);
            case TIMESTAMP -> TimeText.writeTimestamp(value, type, TimestampStyle.ISO, out);
            case INTERVAL -> IntervalText.writeMicros(value, out);
            case INTERVAL_MONTHS -> IntervalText.writeMonths(value, out);
            case REAL, DOUBLE, CHAR, VARCHAR, BINARY, VARBINARY, ARRAY, MAP, ROW -> throw notLong(type);
        }
    }

    /** As {@link #writeSql}, for any type that a {@link LongVector} holds. */
    public static void writeSqlLong(long value, SqlType type, ByteOutput out) {
        if (type.kind() == TypeKind.BOOLEAN) {
            out.write((value != 0 ? "TRUE" : "FALSE").getBytes(UTF_8));
        } else if (type.kind() == TypeKind.TIMESTAMP) {
            TimeText.writeTimestamp(value, type, TimestampStyle.SQL, out);
        } else {
            writeLong(value, type, out);
        }
    }

    /** Any value for a message: NULL, a scalar as written but binary as X'3F', [a, b], {key=value} or (a, b). */
    public static String display(Vector vector, int row) {
        if (vector.nulls[row]) {
            return "NULL";
        }
        if (vector instanceof RowVector rows) {
            return Stream.of(rows.fields).map(field -> display(field, row)).collect(Collectors.joining(", ", "(", ")"));
        }
        if (vector instanceof ListVector list) {
            return displayEntries(list, row);
        }
        if (vector.type.kind().isBinary()) {
            return "X'" + HexFormat.of().withUpperCase().formatHex(((BytesVector) vector).bytes(row)) + "'";
        }
        ByteOutput out = new ByteOutput();
        write(vector, row, out);
        return new String(out.array(), 0, out.size(), UTF_8);
    }

    private static String displayEntries(ListVector list, int row) {
        boolean map = list.type.kind() == TypeKind.MAP;
        StringJoiner entries = map ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "[", "]");
        for (int entry = list.starts[row]; entry < list.starts[row] + list.lengths[row]; entry++) {
            entries.add(display(list.children[0], entry) + (map ? "=" + display(list.children[1], entry) : ""));
        }
        return entries.toString();
    }

    private static void writeWide(WideDecimalVector decimals, int row, ByteOutput out) {
        if (decimals.large[row] == null) {
            NumberText.writeDecimal(decimals.values[row], decimals.type.scale(), out);
        } else {
            NumberText.writeDecimal(decimals.get(row), out);
        }
    }

    private static boolean spelledBoolean(byte[] text, int from, int to) {
        return switch (StringText.trimmed(text, from, to).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1", "1.0" -> true;
            case "false", "f", "no", "n", "off", "0", "0.0" -> false;
            default -> throw Excerpt.bad(text, from, to, "is not a boolean such as true or false");
        };
    }

    private static IllegalArgumentException notLong(SqlType type) {
        return new IllegalArgumentException(type + " is not held as a long");
    }
}
