package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.exchange.KeyRange;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.KeySpace;
import io.pumphouse.local.store.StateStore;
import io.pumphouse.model.MemberId;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The state of one pump's steps in one task. They read it from the task's own store, and every change also goes to a log on
 * the shared volume, from which the coordinator can bring its store up to any checkpoint.
 */
final class Journal implements AutoCloseable {
    private static final long LONGEST_UNCOMPACTED_BYTES = 64 << 20;

    private final MemberId pump;
    private final Map<String, KeyRange> shares;
    private final StateStore store;
    private final Supplier<ChangeLog> logs;
    private ChangeLog log;
    private long compactedBytes;

    /** @param logs gives an empty one each time */
    Journal(MemberId pump, Map<String, KeyRange> shares, long seedBytes, StateStore store, Supplier<ChangeLog> logs) {
        this.pump = pump;
        this.shares = shares;
        this.store = store;
        this.logs = logs;
        compactedBytes = seedBytes;
        log = logs.get();
    }

    /** Writes all that a store holds in these shares. */
    static void copy(MemberId pump, Map<String, KeyRange> shares, StateStore store, StateWriter into) {
        shares.forEach((step, share) -> {
            KeySpace keys = KeySpace.steps(pump).within(step);
            keys.reader(store).scan(share.from(), share.to(), keys.writer(into)::put);
        });
    }

    /** Needs no barrier: a checkpoint names only as much of the log as there was at its own. */
    void save(Map<String, Stateful> steps) {
        write((id, writer) -> requireNonNull(steps.get(id)).checkpoint(writer));
    }

    /** Gives a writer for each step, with its id. */
    void write(BiConsumer<String, StateWriter> steps) {
        try (StateStore.Changes changes = store.begin()) {
            StateWriter both = both(changes, log);
            shares.forEach((id, share) -> steps.accept(
                    id, share.confine(KeySpace.steps(pump).within(id).writer(both))));
            changes.commit();
        }
    }

    /** Makes what was saved durable. A log that has grown to twice the state gives way to one that starts with all of it. */
    ChangeLog.Extent seal() {
        if (log.bytes() > Math.max(LONGEST_UNCOMPACTED_BYTES, 2 * compactedBytes)) {
            log.close();
            log = logs.get();
            shares.forEach((step, share) ->
                    share.confine(KeySpace.steps(pump).within(step).writer(log)).deleteRange(share.from(), share.to()));
            copy(pump, shares, store, log);
            compactedBytes = log.bytes();
        }
        return log.force();
    }

    private static StateWriter both(StateWriter one, StateWriter other) {
        return new StateWriter() {
            @Override
            public void put(byte[] key, byte[] value) {
                one.put(key, value);
                other.put(key, value);
            }

            @Override
            public void delete(byte[] key) {
                one.delete(key);
                other.delete(key);
            }

            @Override
            public void deleteRange(byte[] from, byte[] to) {
                one.deleteRange(from, to);
                other.deleteRange(from, to);
            }
        };
    }

    @Override
    public void close() {
        log.close();
    }
}
