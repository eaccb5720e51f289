package io.pumphouse.cli.discover;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The first bytes of a file, unpacked, or the first messages of a topic.
 *
 * @param splits the messages of each partition, or the file as one piece
 * @param whole nothing follows
 */
record Sample(List<List<byte[]>> splits, boolean ofMessages, boolean whole) {
    private static final int MOST_BYTES = 8 << 20;
    private static final int MOST_MESSAGES = 10_000;
    private static final int PIECE = 64 << 10;

    static Sample of(Probe probe) throws IOException {
        Recorder recorder = new Recorder();
        Map<String, List<byte[]>> partitions = new TreeMap<>();
        List<RowBuffer.Rejected> damage = new ArrayList<>();
        boolean whole = SourceReader.read(probe, List.of(), () -> recorder, (split, rows) -> {
            partitions.computeIfAbsent(split, absent -> new ArrayList<>()).addAll(recorder.messages);
            recorder.messages.clear();
            damage.addAll(rows.rejected());
            return recorder.bytes < MOST_BYTES
                    && partitions.values().stream().mapToInt(List::size).sum() < MOST_MESSAGES;
        });
        if (recorder.bytes == 0) {
            throw new CommandFailure(
                    damage.isEmpty()
                            ? "it is empty, so there is nothing to learn from"
                            : damage.get(0).message());
        }
        return recorder.stream.size() > 0
                ? new Sample(List.of(List.of(recorder.stream.toByteArray())), false, whole)
                : new Sample(List.copyOf(partitions.values()), true, whole);
    }

    /** Enough of it to show a layout. */
    Sample start() {
        byte[] first = first();
        return ofMessages
                ? new Sample(List.of(pieces().limit(200).toList()), true, false)
                : new Sample(
                        List.of(List.of(Arrays.copyOf(first, Math.min(first.length, 4 * PIECE)))),
                        false,
                        whole && first.length <= 4 * PIECE);
    }

    Stream<byte[]> pieces() {
        return splits.stream().flatMap(List::stream).filter(piece -> piece.length > 0);
    }

    byte[] first() {
        return pieces().findFirst().orElseThrow();
    }

    /** Hands over the rows in buffers of a modest size, each with the number of its split. */
    void parse(Parser parser, List<Column> columns, BiConsumer<Integer, RowBuffer> taker) {
        RowBuffer rows = new RowBuffer(columns);
        for (int split = 0; split < splits.size(); split++) {
            for (byte[] piece : splits.get(split)) {
                int taken = 0;
                int offered = 0;
                while (offered < piece.length) {
                    rows.reset();
                    offered = ofMessages ? piece.length : Math.min(piece.length, offered + PIECE);
                    if (ofMessages) {
                        parser.parseMessage(piece, 0, offered, rows);
                    } else {
                        rows.describePlacesAs("line ");
                        taken = parser.parseStream(piece, taken, offered, whole && offered == piece.length, rows);
                    }
                    taker.accept(split, rows);
                }
            }
        }
    }
}
