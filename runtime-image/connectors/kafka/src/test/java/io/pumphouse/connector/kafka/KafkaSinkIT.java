package io.pumphouse.connector.kafka;

import static io.pumphouse.connector.kafka.KafkaSourceIT.allow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Guarantee;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.testkit.connector.Lines;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;

class KafkaSinkIT {
    private final TestTopic topic = new TestTopic().create(1, Map.of("max.message.bytes", "10000"));
    private final String id = "pumphouse.shop.writer." + topic.name;
    private final KafkaConnector connector = new KafkaConnector();
    private final List<String> refusals = new ArrayList<>();

    @Test
    void recoveryFencesTheOldWriterAndFindsTheLastCommit() throws IOException {
        try (Sink old = open("shop", topic.options());
                Sink next = open("shop", topic.options())) {
            assertThat(old.recover(null)).isEmpty();
            prepare(old, 1, "one").commit();
            prepare(old, 2, "two");
            assertThat(next.recover("")).contains(new Marker("s", 1));
            assertThatThrownBy(old::commit).isInstanceOf(IOException.class);
            prepare(next, 2, "two").commit();
        }
        awaitValues("one", "two");
    }

    @Test
    void aTransactionThatTimedOutIsSentAgain() throws IOException {
        try (Sink killed = open("shop", topic.options("transaction.timeout.ms", "3000"));
                Sink next = open("shop", topic.options())) {
            killed.recover(null);
            prepare(killed, 1, "one").commit();
            prepare(killed, 2, "two");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> TestTopic.ADMIN
                                    .describeTransactions(List.of(id))
                                    .description(id)
                                    .get()
                                    .state()
                            == TransactionState.COMPLETE_ABORT);
            assertThat(next.recover("")).contains(new Marker("s", 1));
            assertThat(next.delivery()).isEqualTo(Delivery.EXACTLY_ONCE);
            prepare(next, 2, "two").commit();
        }
        awaitValues("one", "two");
    }

    @Test
    void theSameNameInAnotherNamespaceFencesNothing() throws IOException {
        try (Sink shop = open("shop", topic.options());
                Sink other = open("other", topic.options())) {
            shop.recover(null);
            prepare(shop, 1, "shop");
            assertThat(other.recover(null)).isEmpty();
            shop.commit();
            prepare(other, 1, "other").commit();
        }
        awaitValues("shop", "other");
    }

    @Test
    void fallsBackUntilEveryAclIsThere() throws Exception {
        allow(ResourceType.TOPIC, topic.name, AclOperation.WRITE);
        assertThat(deliver("no id").reason()).contains("ACLs", id);
        allow(ResourceType.TRANSACTIONAL_ID, id, AclOperation.WRITE);
        assertThat(deliver("no group").guarantee()).isEqualTo(Guarantee.AT_LEAST_ONCE);
        allow(ResourceType.GROUP, id + "_marker", AclOperation.READ);
        assertThat(deliver("no read").guarantee()).isEqualTo(Guarantee.AT_LEAST_ONCE);
        allow(ResourceType.TOPIC, topic.name, AclOperation.READ);
        assertThat(deliver("all")).isEqualTo(Delivery.EXACTLY_ONCE);
        awaitValues("no id", "no group", "no read", "all");
    }

    @Test
    void aLimitThatAclsHideIsLearntFromTheRejection() throws Exception {
        allow(ResourceType.TOPIC, topic.name, AclOperation.WRITE);
        String large = "x".repeat(20_000);
        assertThatThrownBy(() -> deliver(large)).isInstanceOf(IOException.class);
        deliver(large, "small");
        assertThat(refusals).singleElement().asString().contains("max.message.bytes");
        awaitValues("small");
    }

    @Test
    void setsTheRecordsOtherPartsAndRefusesWhatTheTopicWouldReject() throws IOException {
        List<Column> columns = List.of(
                Lines.COLUMN,
                Column.nullable("kafka_key", SqlType.BIGINT),
                Column.nullable("KAFKA_PARTITION", SqlType.INTEGER),
                Column.nullable("kafka_timestamp", SqlType.TIMESTAMP),
                Column.nullable("kafka_header_trace", SqlType.VARCHAR));
        String time = "2020-01-01T00:00:00Z";
        List<List<String>> rows = List.of(
                List.of("x".repeat(20_000), "1", "0", time, "t"),
                List.of("no such partition", "1", "5", time, "t"),
                List.of("far ahead", "1", "0", "2099-01-01T00:00:00Z", "t"),
                List.of("good", "42", "0", time, "t"));
        try (Sink sink =
                connector.openSink(Lines.sinkContext(MemberId.writer("shop", topic.name), columns, topic.options()))) {
            sink.recover(null);
            sink.write(Lines.batch(columns, rows, 0), (row, message) -> refusals.add(message));
            sink.prepare(new Marker("s", 1), true);
            sink.commit();
        }
        assertThat(refusals).hasSize(3);
        awaitValues("good");
        assertThat(topic.committed()).singleElement().satisfies(record -> {
            assertThat(record.key()).isEqualTo("42");
            assertThat(record.timestamp()).isEqualTo(Instant.parse(time).toEpochMilli());
            assertThat(record.headers().lastHeader("trace").value())
                    .asString(UTF_8)
                    .isEqualTo("t");
        });
    }

    @Test
    void createsAMissingTopicAndWritesAtLeastOnceIfAsked() throws IOException {
        TestTopic missing = new TestTopic();
        try (Sink sink = open("shop", missing.options("DELIVERY", "at_least_once"))) {
            sink.recover(null);
            prepare(sink, 1, "visible before the commit");
            assertThat(sink.delivery().guarantee()).isEqualTo(Guarantee.AT_LEAST_ONCE);
            assertThat(missing.committedValues()).containsExactly("visible before the commit");
        }
    }

    private Delivery deliver(String... lines) throws IOException {
        try (Sink sink = open("shop", topic.login(TestTopic.PASSWORD))) {
            sink.recover(null);
            prepare(sink, 1, lines).commit();
            return sink.delivery();
        }
    }

    private void awaitValues(String... values) {
        await().untilAsserted(() -> assertThat(topic.committedValues()).containsExactly(values));
    }

    private Sink open(String namespace, Map<String, String> options) throws IOException {
        return connector.openSink(
                Lines.sinkContext(MemberId.writer(namespace, topic.name), List.of(Lines.COLUMN), options));
    }

    private Sink prepare(Sink sink, long sequence, String... lines) throws IOException {
        sink.write(Lines.batch(List.of(lines), 0), (row, message) -> refusals.add(message));
        sink.prepare(new Marker("s", sequence), false);
        return sink;
    }
}
