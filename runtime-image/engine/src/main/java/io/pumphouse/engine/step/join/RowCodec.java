package io.pumphouse.engine.step.join;

import io.pumphouse.engine.codec.BatchDecoder;
import io.pumphouse.engine.codec.BatchEncoder;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import java.util.List;

/** Turns one side's rows into bytes of their own, and back. */
final class RowCodec {
    private final ByteOutput bytes = new ByteOutput();
    private final BatchDecoder decoder;
    private final int[] single = new int[1];

    RowCodec(List<Column> schema) {
        decoder = new BatchDecoder(schema);
    }

    byte[] encode(Batch batch) {
        bytes.resize(0);
        BatchEncoder.encode(batch, bytes);
        return bytes.toByteArray();
    }

    /** Valid until the next call, though its strings stay in the array. */
    Batch decode(byte[] array, int start) {
        return decoder.decode(ByteBuffer.wrap(array, start, array.length - start));
    }

    /** A row that is stored by itself: whether it has matched, the hash of its keys, then its values. */
    byte[] encodeRow(Batch batch, int row, int hash, boolean matched) {
        single[0] = row;
        bytes.resize(0);
        ByteBuffer.wrap(bytes.room(1 + Integer.BYTES))
                .put((byte) (matched ? 1 : 0))
                .putInt(hash);
        bytes.resize(1 + Integer.BYTES);
        BatchEncoder.encode(batch.select(single, 1), bytes);
        return bytes.toByteArray();
    }

    Batch decodeRow(byte[] row) {
        return decode(row, 1 + Integer.BYTES);
    }

    static int hash(byte[] row) {
        return ByteBuffer.wrap(row).getInt(1);
    }

    static boolean isMatched(byte[] row) {
        return row[0] != 0;
    }

    static byte[] asMatched(byte[] row) {
        byte[] copy = row.clone();
        copy[0] = 1;
        return copy;
    }
}
