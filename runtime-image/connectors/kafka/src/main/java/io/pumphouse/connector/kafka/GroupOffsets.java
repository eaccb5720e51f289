package io.pumphouse.connector.kafka;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows a reader's progress as a consumer group, for lag monitors. Reading never depends on it, or waits for it. */
final class GroupOffsets implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupOffsets.class);
    private static final long LAST_WAIT_MILLIS = 1500;

    private final Admins.Shared shared;
    private final String group;
    private final Map<TopicPartition, OffsetAndMetadata> durable = new HashMap<>();
    private @Nullable Future<Void> inFlight;
    private boolean changed;
    private boolean denied;

    GroupOffsets(ClientSettings settings, Admins admins) throws IOException {
        this.shared = admins.take(Admins.Use.COMMITS, settings);
        this.group = settings.id();
    }

    void set(TopicPartition partition, long offset) {
        OffsetAndMetadata committed = new OffsetAndMetadata(offset);
        changed |= !committed.equals(durable.put(partition, committed));
    }

    /** One commit is under way at a time, so an older one never lands last. */
    void publish() {
        // Waiting for no time would cost an exception at every fetch.
        if (inFlight != null && inFlight.isDone()) {
            settle(0);
        }
        if (changed && !denied && inFlight == null) {
            changed = false;
            inFlight = shared.admin
                    .alterConsumerGroupOffsets(group, Map.copyOf(durable))
                    .all();
        }
    }

    /** Gives the last offsets a moment to arrive. */
    @Override
    public void close() {
        try (shared) {
            settle(LAST_WAIT_MILLIS);
            if (inFlight == null) {
                publish();
                settle(LAST_WAIT_MILLIS);
            }
        }
    }

    private void settle(long waitMillis) {
        if (inFlight == null) {
            return;
        }
        try {
            inFlight.get(waitMillis, TimeUnit.MILLISECONDS);
            inFlight = null;
        } catch (ExecutionException e) {
            inFlight = null;
            changed = true;
            denied = Failures.causedBy(e, AuthorizationException.class);
            if (denied) {
                LOG.warn("No ACL lets this user commit as group {}, so lag monitors will not show it", group);
            } else {
                shared.retire();
            }
        } catch (TimeoutException e) {
            LOG.trace("Group {} is still committing", group);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
