package io.pumphouse.spi.value;

import static io.pumphouse.spi.value.NumberText.NOT_PLAIN;
import static io.pumphouse.spi.value.TimeText.MICROS_PER_MINUTE;
import static io.pumphouse.spi.value.TimeText.MINUTE_LENGTH;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Words;

/**
 * Reads and writes one column's timestamps, in microseconds. Neighbours in a stream mostly share their minute, so the
 * last one is remembered with its text.
 */
public final class TimestampColumn {
    private final SqlType type;
    private final TimestampStyle style;
    private long readDate;
    private long readClock;
    private long readMinute = NOT_PLAIN;
    private final ByteOutput writtenText = new ByteOutput();
    private long writtenMinute = Long.MIN_VALUE;

    public TimestampColumn(SqlType type, TimestampStyle style) {
        this.type = type;
        this.style = style;
    }

    /** As {@link TimeText#parseTimestamp} for the spellings of ISO 8601 and SQL, and else NOT_PLAIN. */
    public long plain(byte[] text, int from, int to) {
        if (to - from < MINUTE_LENGTH + TimeText.SECONDS_LENGTH) {
            return NOT_PLAIN;
        }
        long date = Words.at(text, from);
        long clock = Words.at(text, from + Long.BYTES);
        if (date != readDate || clock != readClock) {
            readDate = date;
            readClock = clock;
            readMinute = TimeText.plainMinute(text, from);
        }
        return TimeText.plainTimestamp(readMinute, text, from + MINUTE_LENGTH, to, type);
    }

    public void write(long micros, ByteOutput out) {
        long minute = Math.floorDiv(micros, MICROS_PER_MINUTE);
        if (minute != writtenMinute) {
            writtenMinute = minute;
            writtenText.resize(0);
            TimeText.writeMinute(minute, style, writtenText);
        }
        out.write(writtenText.array(), 0, writtenText.size());
        TimeText.writeSeconds((micros - minute * MICROS_PER_MINUTE) * 1000, style, out);
    }
}
