package io.pumphouse.connector.kafka;

import org.apache.kafka.common.Uuid;

/**
 * Where a partition's reading goes on, stored as {@code TOPIC_ID:OFFSET}.
 *
 * @param topicId tells a topic from a later one of the same name; all zeros where the broker has no ids
 */
record Position(Uuid topicId, long offset) {
    static Position parse(String text) {
        int colon = text.indexOf(':');
        return new Position(Uuid.fromString(text.substring(0, colon)), Long.parseLong(text.substring(colon + 1)));
    }

    /** A split is named {@code TOPIC-PARTITION}. */
    static int partitionOf(String split) {
        return Integer.parseInt(split.substring(split.lastIndexOf('-') + 1));
    }

    boolean belongsTo(Uuid topic) {
        return topicId.equals(topic) || topicId.equals(Uuid.ZERO_UUID) || topic.equals(Uuid.ZERO_UUID);
    }

    @Override
    public String toString() {
        return topicId + ":" + offset;
    }
}
