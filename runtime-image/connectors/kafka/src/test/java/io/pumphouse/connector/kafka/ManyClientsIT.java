package io.pumphouse.connector.kafka;

import static io.pumphouse.connector.kafka.TestTopic.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.model.MemberId;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.testkit.connector.Lines;
import io.pumphouse.testkit.connector.SourceDriver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Sources and sinks of one connector, which share its admin clients and its memory. */
class ManyClientsIT {
    private final KafkaConnector connector = new KafkaConnector(256 << 10);
    private final TestTopic topic = new TestTopic().create(1, Map.of());
    private final List<SourceDriver> readers = new ArrayList<>();

    @AfterEach
    void close() throws IOException {
        for (SourceDriver reader : readers) {
            reader.close();
        }
    }

    @Test
    void aReaderFetchesLessWhileOthersAreOpenAndMissesNoRow() throws IOException {
        List<String> values =
                IntStream.range(0, 2000).mapToObj(i -> i + "x".repeat(500)).toList();
        topic.produce(0, values);
        SourceDriver reader = read(topic.options());
        int alone = rowsOfOneFetch(reader);
        for (int i = 0; i < 3; i++) {
            read(topic.options()).source();
        }
        int amongFour = rowsOfOneFetch(reader);
        readers.get(1).close();
        readers.get(2).close();
        reader.drain();

        assertThat(amongFour).isLessThan(alone / 2);
        assertThat(reader.rows).isEqualTo(values);
    }

    @Test
    void aTopicThatIsDeletedFailsOnlyItsOwnReader() throws Exception {
        TestTopic doomed = new TestTopic().create(1, Map.of());
        SourceDriver failing = read(doomed.options());
        SourceDriver healthy = read(topic.options());
        failing.drain();
        healthy.drain();
        ADMIN.deleteTopics(List.of(doomed.name)).all().get();

        assertThatThrownBy(() -> failing.pollUntil(() -> false)).hasMessageContaining("has no topic " + doomed.name);
        failing.close();
        topic.produce(0, List.of("one"));
        healthy.pollUntil(() -> !healthy.rows.isEmpty());
        assertThat(healthy.rows).containsExactly("one");
    }

    @Test
    void aWrongPasswordGainsNothingFromAnotherReadersLogin() throws Exception {
        KafkaSourceIT.allow(ResourceType.TOPIC, topic.name, AclOperation.READ);
        read(topic.login(TestTopic.PASSWORD)).drain();
        assertThatThrownBy(read(topic.login("wrong"))::source).hasMessageContaining("refused the login");
    }

    @Test
    void aRecordMayBeLargerThanItsWritersShare() throws IOException {
        List<String> values = List.of("a".repeat(900_000), "b", "c".repeat(900_000));
        List<String> refusals = new ArrayList<>();
        try (Sink sink = connector.openSink(Lines.sinkContext(
                MemberId.writer("shop", topic.name),
                List.of(Lines.COLUMN),
                topic.options("DELIVERY", "AT_LEAST_ONCE")))) {
            sink.recover(null);
            sink.write(Lines.batch(values, 0), (row, message) -> refusals.add(message));
            sink.prepare(new Marker("s", 1), false);
        }
        assertThat(refusals).isEmpty();
        assertThat(topic.committedValues()).isEqualTo(values);
    }

    private static int rowsOfOneFetch(SourceDriver reader) throws IOException {
        int before = reader.rows.size();
        reader.pollUntil(() -> reader.rows.size() > before);
        return reader.rows.size() - before;
    }

    private SourceDriver read(Map<String, String> options) {
        SourceDriver reader = new SourceDriver(
                connector,
                Lines.sourceContext(
                        MemberId.pump("shop", topic.name + readers.size()),
                        List.of(Lines.COLUMN),
                        options,
                        null,
                        false));
        readers.add(reader);
        return reader;
    }
}
