package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;

/** Makes the plan's literals from those of SQL, and from the text of variables. */
final class Literals {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,80}(\\.\\d{0,80})?|\\.\\d{1,80})([eE][+-]?\\d{1,3})?");
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendPattern("[ ]['T']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][X]")
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Literals() {}

    static Expr.Literal of(SqlLiteral literal) {
        if (literal.getValue() == null) {
            return new Expr.Literal(
                    null, literal.getTypeName().getName().equals("BOOLEAN") ? SqlType.BOOLEAN : Types.UNTYPED_NULL);
        }
        if (literal instanceof SqlNumericLiteral number) {
            BigDecimal value = number.getValueAs(BigDecimal.class);
            return read(
                    text(value.toString()),
                    number.isExact() ? exactType(value, literal) : SqlType.DOUBLE,
                    "the number",
                    literal);
        }
        if (literal instanceof SqlIntervalLiteral interval) {
            return Intervals.of(interval);
        }
        if (literal instanceof SqlUnknownLiteral tagged) {
            SqlType type = switch (tagged.tag) {
                case "DATE" -> SqlType.DATE;
                case "TIME" -> SqlType.TIME;
                case "TIMESTAMP" -> SqlType.TIMESTAMP;
                default -> throw SqlException.notSupported(literal, "a " + tagged.tag + " literal");
            };
            return readLike(text(tagged.getValue()), type, literal);
        }
        return switch (literal.getTypeName()) {
            case BOOLEAN -> new Expr.Literal(literal.booleanValue() ? "1" : "0", SqlType.BOOLEAN);
            case CHAR -> text(literal.getValueAs(String.class));
            case BINARY ->
                new Expr.Literal(HexFormat.of().formatHex(literal.getValueAs(byte[].class)), SqlType.VARBINARY);
            default -> throw SqlException.notSupported(literal, "this kind of literal");
        };
    }

    static Expr.Literal text(String value) {
        return new Expr.Literal(value, SqlType.VARCHAR);
    }

    static Expr.Literal integer(int value) {
        return new Expr.Literal(String.valueOf(value), SqlType.INTEGER);
    }

    /** The value of a text literal that is no secret. */
    static Optional<String> openText(Expr expr) {
        return expr instanceof Expr.Literal literal
                        && literal.type().kind().isText()
                        && literal.secretVariable() == null
                ? Optional.ofNullable(literal.value())
                : Optional.empty();
    }

    /** Reads text as a value of the same family as a type, with as many digits as it has. */
    static Expr.Literal readLike(Expr.Literal text, SqlType family, SqlNode where) {
        String value = requireNonNull(text.value()).strip();
        SqlType type = family;
        if (Types.isExact(family) && NUMBER.matcher(value).matches()) {
            type = exactType(new BigDecimal(value), where);
        } else if (family.kind() == TypeKind.TIMESTAMP) {
            type = value.matches(".*\\.\\d{7}.*") ? SqlType.of(TypeKind.TIMESTAMP, 9) : SqlType.TIMESTAMP;
        } else if (family.kind() == TypeKind.TIME) {
            type = SqlType.TIME;
        }
        return read(text, type, "the text", where);
    }

    /** Reads text as a value of just this type. */
    static Expr.Literal read(Expr.Literal text, SqlType type, String what, SqlNode where) {
        String value = requireNonNull(text.value());
        try {
            return new Expr.Literal(
                    spell(type.kind().isText() ? value : value.strip(), type, where), type, text.secretVariable());
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            String shown = text.secretVariable() == null ? " ('" + SqlException.shortened(value) + "')" : "";
            throw SqlException.at(where, what + shown + " is not a valid " + type + example(type));
        }
    }

    private static String example(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "; write true or false";
            case DATE -> "; write it as 2026-01-31";
            case TIME -> "; write it as 23:59:00";
            case TIMESTAMP -> "; write it as 2026-01-31 23:59:00";
            default -> "";
        };
    }

    private static String spell(String value, SqlType type, SqlNode where) {
        return switch (type.kind()) {
            case BOOLEAN -> {
                require(value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false"));
                yield Boolean.parseBoolean(value) ? "1" : "0";
            }
            case TINYINT -> String.valueOf(number(value).byteValueExact());
            case SMALLINT -> String.valueOf(number(value).shortValueExact());
            case INTEGER -> String.valueOf(number(value).intValueExact());
            case BIGINT -> String.valueOf(number(value).longValueExact());
            case DECIMAL -> {
                BigDecimal rounded = number(value).setScale(type.scale(), RoundingMode.HALF_UP);
                require(rounded.precision() <= type.precision());
                yield rounded.unscaledValue().toString();
            }
            case REAL, DOUBLE -> {
                double nearest = type.kind() == TypeKind.REAL
                        ? number(value).floatValue()
                        : number(value).doubleValue();
                require(Double.isFinite(nearest));
                yield Double.toString(nearest);
            }
            case CHAR, VARCHAR -> {
                int spare = type.precision() - value.codePointCount(0, value.length());
                require(spare >= 0);
                yield type.kind() == TypeKind.CHAR ? value + " ".repeat(spare) : value;
            }
            case DATE -> String.valueOf(inRange(LocalDate.parse(value)).toEpochDay());
            case TIME ->
                String.valueOf(units(0, LocalTime.parse(value).toNanoOfDay(), type) % TimeGrain.MICROS_PER_DAY);
            case TIMESTAMP -> {
                Instant instant = Instant.from(inRange(TIMESTAMP.parse(value)));
                yield String.valueOf(units(instant.getEpochSecond(), instant.getNano(), type));
            }
            case BINARY, VARBINARY, INTERVAL, INTERVAL_MONTHS, ARRAY, MAP, ROW ->
                throw SqlException.at(where, "text cannot stand for a value of " + type);
        };
    }

    private static long units(long seconds, long nanos, SqlType type) {
        return BigDecimal.valueOf(seconds)
                .add(BigDecimal.valueOf(nanos, 9).setScale(type.precision(), RoundingMode.HALF_UP))
                .movePointRight(type.isNanoTimestamp() ? 9 : 6)
                .longValueExact();
    }

    private static <T extends TemporalAccessor> T inRange(T time) {
        require(time.get(ChronoField.YEAR) >= 1 && time.get(ChronoField.YEAR) <= 9999);
        return time;
    }

    private static BigDecimal number(String value) {
        require(NUMBER.matcher(value).matches());
        return new BigDecimal(value);
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw new IllegalArgumentException();
        }
    }

    private static SqlType exactType(BigDecimal value, SqlNode where) {
        int scale = Math.max(value.scale(), 0);
        int precision = Math.max(value.precision() - value.scale(), 0) + scale;
        if (precision > SqlType.MAX_DECIMAL_DIGITS) {
            throw SqlException.at(
                    where,
                    "a number may have at most " + SqlType.MAX_DECIMAL_DIGITS
                            + " digits; for a DOUBLE, end it with E0");
        }
        int bits = value.toBigInteger().bitLength();
        if (scale > 0 || bits >= Long.SIZE) {
            return SqlType.decimal(precision, scale);
        }
        return bits < Integer.SIZE ? SqlType.INTEGER : SqlType.BIGINT;
    }
}
