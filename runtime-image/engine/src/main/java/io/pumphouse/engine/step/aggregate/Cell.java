package io.pumphouse.engine.step.aggregate;

import io.pumphouse.engine.codec.BatchDecoder;
import io.pumphouse.engine.codec.BatchEncoder;
import io.pumphouse.engine.step.Scalars;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that is not NULL, apart from any vector.
 *
 * @param bytes null where the value fits the bits; otherwise the bits are their length
 */
record Cell(long bits, byte @Nullable [] bytes) implements Extra, Comparable<Cell> {
    static Cell of(byte[] bytes) {
        return new Cell(bytes.length, bytes);
    }

    static Cell of(Vector vector, int row) {
        if (vector instanceof LongVector longs) {
            return new Cell(longs.values[row], null);
        }
        if (vector instanceof DoubleVector doubles) {
            return of(doubles.values[row]);
        }
        if (vector instanceof BytesVector strings) {
            return of(strings.bytes(row));
        }
        if (vector instanceof WideDecimalVector decimals) {
            BigInteger large = decimals.large[row];
            return large == null ? new Cell(decimals.values[row], null) : of(large.toByteArray());
        }
        Vector alone = Vector.of(vector.type);
        alone.reserve(1);
        alone.copy(0, vector, row);
        ByteOutput encoded = new ByteOutput();
        BatchEncoder.encode(Batch.dense(new Vector[] {alone}, new long[1], 1, Origins.NONE), encoded);
        return of(encoded.toByteArray());
    }

    static Cell of(double number) {
        return new Cell(Double.doubleToLongBits(number), null);
    }

    /** Equal for values that SQL holds equal: adding zero turns -0.0 into 0.0. */
    static Cell comparable(Vector vector, int row) {
        return vector instanceof DoubleVector doubles ? of(doubles.values[row] + 0.0) : of(vector, row);
    }

    static void set(Vector vector, int row, @Nullable Cell cell) {
        if (cell == null) {
            vector.setNull(row);
        } else if (cell.bytes == null) {
            Scalars.set(vector, row, cell.bits);
        } else if (vector.type.kind().isNested()) {
            BatchDecoder decoder = new BatchDecoder(List.of(Column.nullable("", vector.type)));
            vector.copy(row, decoder.decode(ByteBuffer.wrap(cell.bytes)).columns()[0], 0);
        } else {
            Scalars.set(vector, row, cell.bytes, 0, cell.bytes.length);
        }
    }

    /** Of an integer or a DECIMAL. */
    BigDecimal decimal(int scale) {
        return bytes == null ? BigDecimal.valueOf(bits, scale) : new BigDecimal(new BigInteger(bytes), scale);
    }

    @Override
    public long heapBytes() {
        return bytes == null ? 24 : 48 + bits;
    }

    @Override
    public void write(ByteOutput out) {
        out.write(CELL);
        Varints.write(bits, out);
        out.write(bytes == null ? 0 : 1);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    static Cell read(ByteBuffer in) {
        long bits = Varints.read(in);
        if (in.get() == 0) {
            return new Cell(bits, null);
        }
        byte[] bytes = new byte[(int) bits];
        in.get(bytes);
        return of(bytes);
    }

    /** An order with no meaning, which keeps a hash table quick when many hashes collide. */
    @Override
    public int compareTo(Cell other) {
        return bits == other.bits ? Arrays.compare(bytes, other.bytes) : Long.compare(bits, other.bits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cell cell && compareTo(cell) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits) + Arrays.hashCode(bytes);
    }
}
