package io.pumphouse.connector.kafka;

import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** What the brokers last said of the topic that is read, and which offsets follow from that. */
final class TopicView {
    private static final String REMEDY = "; to read on from elsewhere, set the pump's from and raise its epoch";

    private final Cluster cluster;
    private final String topic;
    private final PartitionChoice choice;
    private Uuid id = Uuid.ZERO_UUID;
    private Map<Integer, Long> ends = Map.of();
    private int leaders = 1;
    private @Nullable Future<Survey.Outline> asked;
    private long askedAt;

    TopicView(Cluster cluster, String topic, PartitionChoice choice) {
        this.cluster = cluster;
        this.topic = topic;
        this.choice = choice;
    }

    /** Asks every partition's leader, so an outage shows here though a consumer's poll would stay silent. */
    void refresh() throws IOException {
        // An answer to an earlier question would be older than this one.
        asked = null;
        take(cluster.ask(() -> cluster.survey().now(topic, choice)));
    }

    /** The same at a steady pace: it takes the answer to an earlier call, and waits only for one that is overdue. */
    void follow() throws IOException {
        if (asked != null) {
            if (!asked.isDone() && System.nanoTime() - askedAt < Survey.DUE.toNanos()) {
                return;
            }
            take(cluster.await(asked));
        }
        askedAt = System.nanoTime();
        asked = cluster.survey().soon(topic, choice);
    }

    private void take(Survey.Outline outline) {
        id = outline.id();
        ends = outline.ends();
        leaders = outline.leaders();
    }

    int leaders() {
        return leaders;
    }

    Set<Integer> partitions() {
        return ends.keySet();
    }

    long end(int partition) {
        return ends.getOrDefault(partition, 0L);
    }

    Position position(long offset) {
        return new Position(id, offset);
    }

    Map<Integer, Long> offsetsAt(StartPosition start, List<Integer> partitions) throws IOException {
        Map<Integer, Long> found = switch (start.kind()) {
            case EARLIEST -> cluster.offsets(partitions, OffsetSpec.earliest());
            case TIME -> cluster.offsets(partitions, OffsetSpec.forTimestamp(start.time()));
            case LATEST -> Map.of();
        };
        Map<Integer, Long> offsets = new TreeMap<>();
        for (int partition : partitions) {
            long offset = found.getOrDefault(partition, -1L);
            offsets.put(partition, offset < 0 ? end(partition) : offset);
        }
        return offsets;
    }

    Map<Integer, Long> offsetsAt(long offset, List<Integer> partitions) throws IOException {
        Map<Integer, Long> offsets = offsetsAt(StartPosition.EARLIEST, partitions);
        offsets.replaceAll((partition, earliest) -> {
            if (offset < earliest || offset > end(partition)) {
                throw TroubleException.misconfigured("STARTING_OFFSET " + offset + " is outside " + name(partition)
                        + ", which runs from " + earliest + " to " + end(partition)
                        + "; change it, or pick partitions with PARTITION");
            }
            return offset;
        });
        return offsets;
    }

    void checkSameTopic(int partition, Position position) {
        if (!position.belongsTo(id) || !ends.containsKey(partition)) {
            throw lost(name(partition) + " was read up to offset " + position.offset()
                    + ", but the topic has since been re-created or is on another cluster, so the old records from"
                    + " there on cannot be read");
        }
    }

    /** For an offset that the partition does not have. */
    TroubleException gap(int partition, Position position) throws IOException {
        refresh();
        checkSameTopic(partition, position);
        long offset = position.offset();
        long earliest =
                cluster.offsets(List.of(partition), OffsetSpec.earliest()).getOrDefault(partition, 0L);
        return lost(
                offset < earliest
                        ? name(partition) + " no longer has offsets " + offset + " to " + (earliest - 1) + ": "
                                + (earliest - offset) + " records were deleted before they were read"
                        : name(partition) + " was read up to offset " + offset + ", but was cut back and now ends at "
                                + end(partition));
    }

    private String name(int partition) {
        return "partition " + partition + " of topic " + topic;
    }

    private static TroubleException lost(String what) {
        return new TroubleException(Trouble.Reason.STATE_LOST, what + REMEDY);
    }
}
