package io.pumphouse.local.pipeline;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.local.store.DeadLetters;
import io.pumphouse.model.MemberId;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;

/** A request to give a member's dead letters to it again. Those that it has when the request is made are tried once. */
public final class Replay {
    private static final int PAGE = 1000;

    /**
     * How it went.
     *
     * @param kept letters that failed again, or no longer fit the stream
     */
    public record Outcome(long replayed, long kept) {}

    private final MemberId member;
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private long lastId = -1;
    private long cursor;
    private long replayed;
    private long kept;

    public Replay(MemberId member) {
        this.member = member;
    }

    public MemberId member() {
        return member;
    }

    /** Fails with an IllegalStateException that says why, if the member cannot take rows. */
    public CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    public void refuse(String why) {
        outcome.completeExceptionally(new IllegalStateException(member + " " + why));
    }

    /** Replays one page and checkpoints, so that a letter is gone exactly when its row is in. */
    void step(Node node, Checkpointer checkpointer) {
        DeadLetters store = node.around().volume().deadLetters();
        if (lastId < 0) {
            lastId = store.tally(member).nextId() - 1;
        }
        NavigableMap<Long, BadRow> page = store.page(member, cursor, PAGE).headMap(lastId, true);
        if (page.isEmpty()) {
            outcome.complete(new Outcome(replayed, kept));
            return;
        }
        page.forEach((id, letter) -> {
            int before = node.letters().pending();
            boolean taken = replay(node, letter);
            if (taken) {
                node.letters().remove(id);
            }
            if (taken && node.letters().pending() == before) {
                replayed++;
            } else {
                kept++;
            }
        });
        cursor = page.lastKey();
        checkpointer.take();
    }

    private static boolean replay(Node node, BadRow letter) {
        try {
            return node.replay(letter);
        } catch (StoppedAtRow stop) {
            throw new MemberFailure(node.id(), stop.trouble);
        }
    }
}
