package io.pumphouse.engine.step.aggregate;

import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values in the order in which they were added. */
final class Sequence implements Extra {
    /** @param value null for NULL */
    record Item(long time, @Nullable Cell value) {
        long heapBytes() {
            return 32 + (value == null ? 0 : value.heapBytes());
        }
    }

    private final List<Item> items = new ArrayList<>(1);
    /** How many leading items are gone, though still in the list. */
    private int dropped;

    private long heapBytes = 80;

    List<Item> items() {
        return items.subList(dropped, items.size());
    }

    int size() {
        return items.size() - dropped;
    }

    void add(Item item) {
        items.add(item);
        heapBytes += item.heapBytes();
    }

    void keepLast(long count) {
        while (size() > count) {
            heapBytes -= items.get(dropped++).heapBytes();
        }
        if (dropped > size()) {
            items.subList(0, dropped).clear();
            dropped = 0;
        }
    }

    @Override
    public long heapBytes() {
        return heapBytes;
    }

    @Override
    public void write(ByteOutput out) {
        out.write(SEQUENCE);
        Varints.write(size(), out);
        for (Item item : items()) {
            Varints.write(item.time(), out);
            Extra.writeOrNone(item.value(), out);
        }
    }

    static Sequence read(ByteBuffer in) {
        Sequence sequence = new Sequence();
        for (long left = Varints.read(in); left > 0; left--) {
            sequence.add(new Item(Varints.read(in), (Cell) Extra.read(in)));
        }
        return sequence;
    }
}
