package io.pumphouse.local.store;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Every member's dead letters. They are in the store, so that each is kept together with the position after it. */
public final class DeadLetters {
    /**
     * One member's totals.
     *
     * @param nextId never goes back, so an id is not used twice
     * @param newest the origin and cause of the last one added
     */
    public record Tally(
            long nextId, long count, long bytes, @Nullable String newest) {
        static final Tally NONE = new Tally(1, 0, 0, null);
    }

    /** What one commit does to one member's letters. */
    public record Change(MemberId member, List<BadRow> added, List<Long> removed) {}

    private final StateStore store;
    private final Map<MemberId, Tally> tallies = new ConcurrentHashMap<>();

    DeadLetters(StateStore store) {
        this.store = store;
    }

    public Tally tally(MemberId member) {
        return tallies.computeIfAbsent(
                member,
                id -> store.read(KeySpace.deadLetterTally(id), Tally.class).orElse(Tally.NONE));
    }

    /** Commits the changes, with these letters added and removed. */
    public void commit(StateStore.Changes changes, List<Change> letters) {
        List<Change> real = letters.stream()
                .filter(change -> !change.added.isEmpty() || !change.removed.isEmpty())
                .toList();
        if (real.isEmpty()) {
            changes.commit();
            return;
        }
        synchronized (this) {
            Map<MemberId, Tally> after = new HashMap<>();
            real.forEach(change -> after.put(change.member, apply(change, changes)));
            changes.commit();
            tallies.putAll(after);
        }
    }

    private Tally apply(Change change, StateWriter changes) {
        Tally tally = tally(change.member);
        for (long id : change.removed) {
            Optional<BadRow> letter = store.read(key(change.member, id), BadRow.class);
            if (letter.isPresent()) {
                changes.delete(key(change.member, id));
                tally = new Tally(
                        tally.nextId,
                        tally.count - 1,
                        tally.bytes - letter.get().weight(),
                        tally.count == 1 ? null : tally.newest);
            }
        }
        for (BadRow letter : change.added) {
            changes.put(key(change.member, tally.nextId), Json.write(letter));
            tally = new Tally(tally.nextId + 1, tally.count + 1, tally.bytes + letter.weight(), letter.summary());
        }
        changes.put(KeySpace.deadLetterTally(change.member), Json.write(tally));
        return tally;
    }

    /** The oldest letters after an id, by id: no more than the limit, and few if they are large. */
    public NavigableMap<Long, BadRow> page(MemberId member, long afterId, int limit) {
        KeySpace letters = KeySpace.deadLetters(member);
        NavigableMap<Long, BadRow> page = new TreeMap<>();
        AtomicLong bytes = new AtomicLong();
        store.scan(key(member, afterId + 1), letters.end(), (key, json) -> {
            page.put(ByteBuffer.wrap(letters.rest(key)).getLong(), Json.read(json, BadRow.class));
            return page.size() < limit && bytes.addAndGet(json.length) < 4 << 20;
        });
        return page;
    }

    /** Returns how many there were. */
    public synchronized long purge(MemberId member) {
        Tally before = tally(member);
        if (before.count > 0) {
            Tally after = new Tally(before.nextId, 0, 0, null);
            try (StateStore.Changes changes = store.begin()) {
                KeySpace.deadLetters(member).clear(changes);
                changes.put(KeySpace.deadLetterTally(member), Json.write(after));
                changes.commit();
            }
            tallies.put(member, after);
        }
        return before.count;
    }

    void forget(MemberId member) {
        tallies.remove(member);
    }

    private static byte[] key(MemberId member, long id) {
        return KeySpace.deadLetters(member)
                .key(ByteBuffer.allocate(Long.BYTES).putLong(id).array());
    }
}
