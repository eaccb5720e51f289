package io.pumphouse.formats.text;

import static io.pumphouse.spi.value.NumberText.NOT_PLAIN;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.NumberText;
import io.pumphouse.spi.value.StringText;
import io.pumphouse.spi.value.TimestampColumn;
import org.jspecify.annotations.Nullable;

/**
 * {@link Scalars} for one column. What its type and options imply is settled once, so that a usual value goes straight
 * to its conversion. Any other takes the general way, which also words each fault.
 */
public final class ScalarColumn {
    private static final int NEVER = -1;

    private final Scalars scalars;
    private final int longestText;
    private final long largestNumber;
    private final int scale;
    private final @Nullable TimestampColumn timestamps;

    public ScalarColumn(SqlType type, Scalars scalars) {
        this.scalars = scalars;
        TypeKind kind = type.kind();
        boolean exact = kind.isInteger() || (kind == TypeKind.DECIMAL && !type.isWideDecimal());
        longestText = kind == TypeKind.VARCHAR ? type.precision() : NEVER;
        largestNumber = exact && !scalars.hasDecimalSeparator() ? NumberText.largest(type) : NEVER;
        scale = type.scale();
        timestamps = kind == TypeKind.TIMESTAMP
                        && !type.isNanoTimestamp()
                        && scalars.timestamps() instanceof TimestampFormat.Standard standard
                ? new TimestampColumn(type, standard.style())
                : null;
    }

    /** As {@link Scalars#read}. */
    public void read(Vector vector, int row, byte[] text, int from, int to) {
        if (!readPlain(vector, row, text, from, to)) {
            scalars.read(vector, row, text, from, to);
        }
    }

    /**
     * As {@link Scalars#readLocal}.
     *
     * @param ascii the caller has seen that the text is
     */
    public void readLocal(Vector vector, int row, byte[] text, int from, int to, boolean ascii) {
        if (to - from <= longestText && (ascii || StringText.isUtf8(text, from, to))) {
            ((BytesVector) vector).set(row, text, from, to - from);
        } else if (!readPlain(vector, row, text, from, to)) {
            scalars.readLocal(vector, row, text, from, to);
        }
    }

    private boolean readPlain(Vector vector, int row, byte[] text, int from, int to) {
        long value = NOT_PLAIN;
        if (largestNumber != NEVER) {
            long digits = NumberText.plain(text, from, to, scale);
            value = Math.abs(digits) <= largestNumber ? digits : NOT_PLAIN;
        } else if (timestamps != null) {
            value = timestamps.plain(text, from, to);
        }
        if (value != NOT_PLAIN) {
            ((LongVector) vector).set(row, value);
        }
        return value != NOT_PLAIN;
    }

    /** As {@link Scalars#write}. */
    public void write(Vector vector, int row, ByteOutput out) {
        if (largestNumber != NEVER) {
            NumberText.writeDecimal(((LongVector) vector).values[row], scale, out);
        } else if (longestText != NEVER) {
            BytesVector strings = (BytesVector) vector;
            out.write(strings.arrays[row], strings.starts[row], strings.lengths[row]);
        } else if (timestamps != null) {
            timestamps.write(((LongVector) vector).values[row], out);
        } else {
            scalars.write(vector, row, out);
        }
    }
}
