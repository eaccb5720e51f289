package io.pumphouse.engine.step.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LISTAGG and ARRAY_AGG, in ROWTIME order. */
final class Listing extends Sequencing {
    private static final int MOST_MEBIBYTES = 16;

    private final boolean distinct;
    private final byte[] separator;

    Listing(Aggregate call) {
        super(call);
        distinct = call.distinct();
        separator = Objects.requireNonNullElse(call.constant(), "").getBytes(UTF_8);
    }

    @Override
    void check(Slots slots, int slot, Vector[] columns, int row) {
        requireAtMost(held(slots, slot), MOST_MEBIBYTES);
    }

    private void requireAtMost(Sequence sequence, long mebibytes) {
        if (sequence.heapBytes() + (long) sequence.size() * separator.length > mebibytes << 20) {
            throw new BadValueException(
                    "the list takes over " + mebibytes + " MiB of memory; use a shorter window, more keys or a FILTER");
        }
    }

    @Override
    void append(Sequence sequence, Sequence.Item item) {
        sequence.add(item);
    }

    @Override
    void value(Slots slots, int slot, Vector out, int row) {
        // Merged lists were not checked as they grew, and a checked one may have gone over by its last value.
        requireAtMost(held(slots, slot), 2L * MOST_MEBIBYTES);
        List<Sequence.Item> items = new ArrayList<>(held(slots, slot).items());
        items.sort(Comparator.comparingLong(Sequence.Item::time));
        if (distinct) {
            Set<@Nullable Cell> seen = new HashSet<>();
            items = items.stream().filter(item -> seen.add(item.value())).toList();
        }
        if (out instanceof ListVector list) {
            list.begin(row);
            items.forEach(item -> Cell.set(list.children[0], list.addEntry(row), item.value()));
        } else {
            ByteOutput text = new ByteOutput();
            for (Sequence.Item item : items) {
                text.write(separator);
                text.write(requireNonNull(requireNonNull(item.value()).bytes()));
            }
            ((BytesVector) out).set(row, text.array(), separator.length, text.size() - separator.length);
        }
    }
}
