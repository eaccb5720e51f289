package io.pumphouse.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.spi.BadValueException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Which records a topic rejects. A rejection fails its whole transaction, so such a record must be refused before it is
 * sent. The rules come from the topic's settings and, where ACLs hide those, from the rejections themselves.
 */
final class TopicRules {
    /** At least what a batch of one adds to a record, and what framing adds to a header. */
    private static final int RECORD_OVERHEAD = 100;

    private static final int HEADER_OVERHEAD = 10;

    /** What the rules look at. The timestamp is -1 where the producer sets it. */
    record Shape(long size, boolean keyed, long timestamp) {
        static Shape of(ProducerRecord<byte[], byte[]> record) {
            long size = RECORD_OVERHEAD + length(record.key()) + length(record.value());
            for (Header header : record.headers().toArray()) {
                size += HEADER_OVERHEAD + header.key().getBytes(UTF_8).length + length(header.value());
            }
            return new Shape(size, record.key() != null, record.timestamp() == null ? -1 : record.timestamp());
        }

        private static long length(byte @Nullable [] bytes) {
            return bytes == null ? 0 : bytes.length;
        }
    }

    /** What rejections have shown. It outlives a sink, since the rows are sent again to the next one. */
    static final class Lessons {
        /** After this a topic is asked again, in case it was mended. */
        private static final Duration KEPT = Duration.ofMinutes(10);

        private long largest = Long.MAX_VALUE;
        private boolean needsKey;
        private long earliest;
        private long latest = Long.MAX_VALUE;
        private volatile long learnt = System.nanoTime();

        synchronized void learn(Shape shape, Exception rejection) {
            if (rejection instanceof RecordTooLargeException) {
                largest = Math.min(largest, shape.size() - 1);
            } else if (rejection instanceof InvalidTimestampException && shape.timestamp() >= 0) {
                if (shape.timestamp() > System.currentTimeMillis()) {
                    latest = Math.min(latest, shape.timestamp() - 1);
                } else {
                    earliest = Math.max(earliest, shape.timestamp() + 1);
                }
            } else if (rejection instanceof InvalidRecordException
                    && String.valueOf(rejection.getMessage()).contains("without key")) {
                needsKey = true;
            } else {
                return;
            }
            learnt = System.nanoTime();
        }

        boolean stale() {
            return System.nanoTime() - learnt > KEPT.toNanos();
        }
    }

    private final long largest;
    private final boolean needsKey;
    private final long earliest;
    private final long latest;
    private final long mostBehind;
    private final long mostAhead;

    /** The topic's limit on size counts compressed bytes, so it is checked ahead only with no compression. */
    TopicRules(Map<String, String> topic, long producerLimit, boolean compressed, Lessons lessons) {
        boolean stampsItself = "LogAppendTime".equals(topic.get("message.timestamp.type"));
        mostBehind = stampsItself ? Long.MAX_VALUE : limit(topic, "message.timestamp.before.max.ms");
        mostAhead = stampsItself ? Long.MAX_VALUE : limit(topic, "message.timestamp.after.max.ms");
        long configured = Math.min(producerLimit, compressed ? Long.MAX_VALUE : limit(topic, "max.message.bytes"));
        synchronized (lessons) {
            largest = Math.min(configured, lessons.largest);
            needsKey =
                    lessons.needsKey || topic.getOrDefault("cleanup.policy", "").contains("compact");
            earliest = lessons.earliest;
            latest = lessons.latest;
        }
    }

    long largest() {
        return largest;
    }

    void check(Shape shape) {
        if (shape.size() > largest) {
            throw new BadValueException("the record takes " + shape.size() + " bytes, and at most " + largest
                    + " fit; raise max.request.size and the topic's max.message.bytes");
        }
        if (needsKey && !shape.keyed()) {
            throw new BadValueException("the topic is compacted, so every record needs a KAFKA_KEY");
        }
        long time = shape.timestamp();
        if (time >= 0) {
            long ahead = time - System.currentTimeMillis();
            if (time < earliest || time > latest || ahead > mostAhead || -ahead > mostBehind) {
                throw new BadValueException("KAFKA_TIMESTAMP is further from now than the topic's message.timestamp."
                        + (ahead > 0 ? "after" : "before") + ".max.ms allows");
            }
        }
    }

    private static long limit(Map<String, String> topic, String name) {
        return topic.containsKey(name) ? Long.parseLong(topic.get(name)) : Long.MAX_VALUE;
    }
}
