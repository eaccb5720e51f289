package io.pumphouse.local.pipeline;

import io.pumphouse.engine.codec.BatchDecoder;
import io.pumphouse.engine.codec.BatchEncoder;
import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.model.Json;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one pump in one task gives the coordinator for a round, besides its steps' state: rows, dead letters and positions. */
final class Handover implements AutoCloseable {
    // The positions have the keys that they are stored under, which are longer.
    private static final byte[] ROWS = {0};
    private static final byte[] LETTER = {1};

    private final Supplier<ChangeLog> logs;
    private final ByteOutput encoded = new ByteOutput();
    private ChangeLog log;

    /** @param logs gives an empty one each time */
    Handover(Supplier<ChangeLog> logs) {
        this.logs = logs;
        log = logs.get();
    }

    void add(Batch rows) {
        encoded.resize(0);
        BatchEncoder.encode(rows, encoded);
        log.put(ROWS, encoded.toByteArray());
    }

    void add(BadRow letter) {
        log.put(LETTER, Json.write(letter));
    }

    StateWriter positions() {
        return log;
    }

    long bytes() {
        return log.bytes();
    }

    /** Ends the round. It need not be durable: the coordinator copies it before the round counts. */
    ChangeLog.Extent seal() {
        ChangeLog.Extent extent = log.flush();
        log.close();
        log = logs.get();
        return extent;
    }

    /** Gives its rows and letters to the pump, and puts its positions in the map, with null for a split that is gone. */
    static void take(Path job, ChangeLog.Extent extent, PumpNode pump, Map<byte[], byte @Nullable []> positions) {
        BatchDecoder decoder = new BatchDecoder(pump.plan().output().columns());
        ChangeLog.replay(job, extent, new StateWriter() {
            @Override
            public void put(byte[] key, byte[] value) {
                if (Arrays.equals(key, ROWS)) {
                    pump.emit(decoder.decode(ByteBuffer.wrap(value)));
                } else if (Arrays.equals(key, LETTER)) {
                    pump.letters().add(Json.read(value, BadRow.class));
                } else {
                    positions.put(key, value);
                }
            }

            @Override
            public void delete(byte[] key) {
                positions.put(key, null);
            }

            @Override
            public void deleteRange(byte[] from, byte[] to) {
                throw new IllegalStateException("positions are deleted one at a time");
            }
        });
        ChangeLog.discard(job.resolve(extent.name()));
    }

    @Override
    public void close() {
        log.close();
    }
}
