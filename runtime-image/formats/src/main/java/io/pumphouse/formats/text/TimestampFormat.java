package io.pumphouse.formats.text;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.value.Excerpt;
import io.pumphouse.spi.value.NumberText;
import io.pumphouse.spi.value.TimeText;
import io.pumphouse.spi.value.TimestampStyle;
import java.util.Locale;

/** The spelling of timestamps that TIMESTAMP_FORMAT chooses. */
sealed interface TimestampFormat {
    static TimestampFormat of(String value) {
        return switch (value.strip().toUpperCase(Locale.ROOT)) {
            case "ISO" -> new Standard(TimestampStyle.ISO);
            case "SPRINGQL" -> new Standard(TimestampStyle.SPRINGQL);
            case "EPOCH_SECONDS" -> new Epoch(SqlType.decimal(SqlType.MAX_LONG_DIGITS, 6));
            case "EPOCH_MILLIS" -> new Epoch(SqlType.decimal(SqlType.MAX_LONG_DIGITS, 3));
            case "EPOCH_MICROS" -> new Epoch(SqlType.decimal(SqlType.MAX_LONG_DIGITS, 0));
            default -> new Patterned(new DatePattern(TextOptions.TIMESTAMP_FORMAT, value));
        };
    }

    long parse(byte[] text, int from, int to, SqlType type);

    void write(long timestamp, SqlType type, ByteOutput out);

    record Standard(TimestampStyle style) implements TimestampFormat {
        @Override
        public long parse(byte[] text, int from, int to, SqlType type) {
            return TimeText.parseTimestamp(text, from, to, type);
        }

        @Override
        public void write(long timestamp, SqlType type, ByteOutput out) {
            TimeText.writeTimestamp(timestamp, type, style, out);
        }
    }

    /** A count of some unit, which is a DECIMAL whose digits are microseconds. */
    record Epoch(SqlType micros) implements TimestampFormat {
        @Override
        public long parse(byte[] text, int from, int to, SqlType type) {
            // The option covers all of a stream's columns, and one with a time of day can mean only one thing.
            if (ByteSearch.contains(text, from, to, ':')) {
                return TimeText.parseTimestamp(text, from, to, type);
            }
            try {
                long count = type.isNanoTimestamp()
                        ? NumberText.parseWideDecimal(text, from, to, SqlType.decimal(19, scale(type)))
                                .unscaledValue()
                                .longValueExact()
                        : NumberText.parseDecimal(text, from, to, micros);
                return TimeText.timestamp(TimeText.instant(count, type), type);
            } catch (BadValueException | ArithmeticException e) {
                throw new BadValueException(
                        Excerpt.of(text, from, to) + " is not a " + type + " in this unit since 1970");
            }
        }

        @Override
        public void write(long timestamp, SqlType type, ByteOutput out) {
            long digits = timestamp;
            int scale = scale(type);
            for (; scale > 0 && digits % 10 == 0; scale--) {
                digits /= 10;
            }
            NumberText.writeDecimal(digits, scale, out);
        }

        private int scale(SqlType type) {
            return micros.scale() + (type.isNanoTimestamp() ? 3 : 0);
        }
    }

    record Patterned(DatePattern pattern) implements TimestampFormat {
        @Override
        public long parse(byte[] text, int from, int to, SqlType type) {
            return TimeText.timestamp(pattern.parse(text, from, to), type);
        }

        @Override
        public void write(long timestamp, SqlType type, ByteOutput out) {
            pattern.write(TimeText.instant(timestamp, type), out);
        }
    }
}
