package io.pumphouse.connector.kafka;

import static io.pumphouse.connector.kafka.TestTopic.ADMIN;
import static io.pumphouse.connector.kafka.TestTopic.BROKER;
import static io.pumphouse.testkit.connector.Lines.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.testkit.connector.Lines;
import io.pumphouse.testkit.connector.SourceDriver;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaSourceIT {
    private final TestTopic topic = new TestTopic().create(1, Map.of());
    private SourceDriver reader;

    @AfterEach
    void close() throws IOException {
        reader.close();
    }

    @Test
    void theGroupOffsetIsTheNextRecord() throws Exception {
        topic.produce(0, numbered(0, 10));
        read(topic.options(), false).drain();
        reader.source().acknowledge(reader.positions);
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .ignoreExceptions()
                .untilAsserted(() -> {
                    reader.fetch();
                    assertThat(ADMIN.listConsumerGroupOffsets("pumphouse.shop.pump." + topic.name)
                                    .partitionsToOffsetAndMetadata()
                                    .get()
                                    .get(topic.first)
                                    .offset())
                            .isEqualTo(10);
                });
        reader.close();
        reader.drain();
        assertThat(reader.rows).isEqualTo(numbered(0, 10));
    }

    @Test
    void aPartitionAddedLaterIsReadFromItsBeginning() throws Exception {
        topic.produce(0, List.of("before"));
        read(topic.options("STARTING_TIME", "LATEST"), false).drain();
        ADMIN.createPartitions(Map.of(topic.name, NewPartitions.increaseTo(3)))
                .all()
                .get();
        topic.produce(2, List.of("added"));
        reader.pollUntil(() -> !reader.rows.isEmpty());
        assertThat(reader.rows).containsExactly("added");
    }

    @Test
    void startsAtATimeOrAnOffset() throws Exception {
        topic.send(Stream.of(1000L, 2000L, 3000L)
                .map(time -> new ProducerRecord<String, String>(topic.name, 0, time, null, "at " + time))
                .toList());
        read(topic.options("STARTING_TIME", "1970-01-01T00:00:02Z"), false).drain();
        assertThat(reader.rows).containsExactly("at 2000", "at 3000");
        read(topic.options("STARTING_OFFSET", "2"), false).drain();
        assertThat(reader.rows).containsExactly("at 3000");
    }

    @Test
    void anExpiredOffsetNamesTheGap() throws Exception {
        topic.produce(0, numbered(0, 3));
        read(topic.options(), false).drain();
        reader.close();
        topic.produce(0, numbered(3, 10));
        ADMIN.deleteRecords(Map.of(topic.first, RecordsToDelete.beforeOffset(8)))
                .all()
                .get();
        assertStateLost("partition 0 of topic " + topic.name + " no longer has offsets 3 to 7");
    }

    @Test
    void aMissingTopicIsAnOutageAndARecreatedOneIsLostState() throws Exception {
        topic.produce(0, numbered(0, 3));
        read(topic.options(), false).drain();
        reader.close();
        ADMIN.deleteTopics(List.of(topic.name)).all().get();
        await().until(() -> !ADMIN.listTopics().names().get().contains(topic.name));
        assertThatThrownBy(reader::drain)
                .isInstanceOf(IOException.class)
                .hasMessageContaining("has no topic " + topic.name);
        topic.create(1, Map.of()).produce(0, numbered(0, 10));
        assertStateLost("re-created");
    }

    @Test
    void aTombstoneIsSkippedAndIsNoBadRow() throws Exception {
        topic.produce(0, Arrays.asList("first", null, "", "last"));
        read(topic.options(), false).drain();
        assertThat(reader.rows).containsExactly("first", "last");
        assertThat(reader.skipped).isEqualTo(1);
        assertThat(reader.rejected).singleElement().asString().contains("partition 0 offset 2");
    }

    @Test
    void aBoundedRunEndsPastAbortedRecordsAndTakesNoLaterOnes() throws Exception {
        try (KafkaProducer<String, String> producer = TestTopic.producer(Map.of("transactional.id", topic.name))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic.name, "kept")).get();
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic.name, "aborted")).get();
            producer.abortTransaction();
        }
        read(topic.options(), true).discover();
        topic.produce(0, List.of("later"));
        reader.pollUntil(() -> reader.ended);
        assertThat(reader.rows).containsExactly("kept");
    }

    @Test
    void fillsTheRecordsOtherParts() throws Exception {
        ProducerRecord<String, String> record = new ProducerRecord<>(topic.name, 0, 1500L, "k", "v");
        record.headers().add("Trace-Id", "7".getBytes(UTF_8));
        topic.send(List.of(record, new ProducerRecord<>(topic.name, "no key")));
        List<Column> columns = List.of(
                Lines.COLUMN,
                Column.notNull("kafka_key", SqlType.VARCHAR),
                Column.nullable("kafka_offset", SqlType.BIGINT),
                Column.nullable("SQLSTREAM_PROV_KAFKA_PARTITION", SqlType.INTEGER),
                Column.nullable("kafka_timestamp", SqlType.TIMESTAMP),
                Column.nullable("kafka_header_trace_id", SqlType.INTEGER),
                Column.nullable("kafka_headers", SqlType.map(SqlType.VARCHAR, SqlType.VARCHAR)));
        reader = new SourceDriver(
                new KafkaConnector(),
                Lines.sourceContext(MemberId.pump("a", "b"), columns, topic.options(), null, false));
        reader.drain();
        assertThat(reader.rows)
                .singleElement()
                .asString()
                .matches("v\\|k\\|0\\|0\\|1970-01-01T00:00:01.50*Z\\|7\\|\\{Trace-Id=7}");
        assertThat(reader.rejected).singleElement().asString().contains("kafka_key", "NOT NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"})
    void logsInOverTlsAndReadsWithNoGroupAcl(String mechanism) throws Exception {
        allow(ResourceType.TOPIC, topic.name, AclOperation.READ);
        topic.produce(0, List.of("one"));
        Map<String, String> options = topic.login(TestTopic.PASSWORD);
        options.putAll(Map.of(
                "SEED_BROKERS",
                BROKER.tlsAddress(),
                "TLS_CA",
                BROKER.certificate().certificate(),
                "SASL_MECHANISM",
                mechanism));
        read(options, false).drain();
        reader.source().acknowledge(reader.positions);
        topic.produce(0, List.of("two"));
        reader.pollUntil(() -> reader.rows.size() == 2);
        assertThat(reader.rows).containsExactly("one", "two");
    }

    @Test
    void eachWayToFailToConnectHasItsMessage() throws Exception {
        assertThatThrownBy(read(topic.login("wrong"), false)::drain).hasMessageContaining("refused the login");
        assertThatThrownBy(read(topic.login(TestTopic.PASSWORD), false)::drain)
                .hasMessageContaining("denies access to topic");
        Map<String, String> options = topic.login(TestTopic.PASSWORD);
        options.put("SEED_BROKERS", BROKER.tlsAddress());
        assertThatThrownBy(read(options, false)::drain).hasMessageContaining("TLS");
        options.put("TLS", "true");
        assertThatThrownBy(read(options, false)::drain).hasMessageContaining("failed the TLS handshake");
    }

    static void allow(ResourceType type, String name, AclOperation operation) throws Exception {
        AclBinding acl = new AclBinding(
                new ResourcePattern(type, name, PatternType.LITERAL),
                new AccessControlEntry("User:ann", "*", operation, AclPermissionType.ALLOW));
        ADMIN.createAcls(List.of(acl)).all().get();
        await().until(() -> !ADMIN.describeAcls(acl.toFilter()).values().get().isEmpty());
    }

    private void assertStateLost(String message) {
        assertThatThrownBy(reader::drain)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        TroubleException.class,
                        e -> assertThat(e.trouble().reason()).isEqualTo(Trouble.Reason.STATE_LOST));
    }

    private SourceDriver read(Map<String, String> options, boolean bounded) throws IOException {
        if (reader != null) {
            reader.close();
        }
        reader = new SourceDriver(
                new KafkaConnector(),
                Lines.sourceContext(MemberId.pump("shop", topic.name), List.of(Lines.COLUMN), options, null, bounded));
        return reader;
    }
}
