package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.testkit.database.DatabaseServer.Kind;
import io.pumphouse.testkit.kafka.KafkaBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoverIT {
    @TempDir
    Path root;

    @Test
    void aTopicIsSampledAndNoGroupAppears() throws Exception {
        try (KafkaBroker broker = KafkaBroker.in(root.resolve("broker")).start()) {
            Map<String, Object> config = Map.of("bootstrap.servers", broker.address());
            try (Admin admin = Admin.create(config);
                    var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
                admin.createTopics(List.of(new NewTopic("Shop.Orders", 2, (short) 1)))
                        .all()
                        .get();
                producer.send(new ProducerRecord<>("Shop.Orders", 0, "a", "{\"id\": 1, \"kafka_key\": \"own\"}"))
                        .get();
                producer.send(new ProducerRecord<>("Shop.Orders", 1, "b", "{\"id\": 2, \"price\": 1.25}"))
                        .get();
                producer.send(new ProducerRecord<>("Shop.Orders", 1, "b", null)).get();

                String manifest = Invocation.of(
                                "discover",
                                "--topic",
                                "Shop.Orders",
                                "--name",
                                "found",
                                "--option",
                                "SEED_BROKERS=" + broker.address())
                        .exits(0)
                        .out();

                assertThat(admin.listGroups().all().get()).isEmpty();
                assertThat(Workspace.finishedLines(DiscoverCommandTest.copy(root, manifest, "csv")))
                        .containsExactlyInAnyOrder("1,own,", "2,,1.25");
            }
        }
    }

    @Test
    void aTableIsDescribedAndNoPasswordIsPrinted() throws Exception {
        Shop shop = Shop.on(
                Kind.POSTGRESQL,
                root,
                "CREATE TABLE orders (id serial PRIMARY KEY, \"Unit Price\" numeric(8,2), n numeric, at timestamptz, tag uuid)",
                "INSERT INTO orders (\"Unit Price\", n, at) VALUES (1.5, 2, '2026-01-31 10:00Z')");

        String manifest = Invocation.of("discover", "--table", "orders", "--name", "found", "-f", shop.manifest())
                .exits(0)
                .out();

        assertThat(DiscoverCommandTest.columns(manifest))
                .isEqualTo("id BIGINT, \"Unit Price\" DECIMAL(8,2), n DECIMAL(38,12), at TIMESTAMP, tag VARCHAR");
        Path copies = DiscoverCommandTest.copy(root, Files.readString(shop.manifest()) + "---\n" + manifest, "csv");
        assertThat(Workspace.finishedLines(copies)).containsExactly("1,1.50,2.000000000000,2026-01-31T10:00:00Z,");

        String both = fromOptions(shop, "orders").exits(0).out();
        assertThat(both)
                .contains("kind: ForeignServer", "{option: PASSWORD, secretKeyRef")
                .doesNotContain("PASSWORD:");
        Invocation.withInput(both, "validate", "-f", "-").exits(0);
        assertThat(fromOptions(shop, "absent").exits(1).err())
                .contains("absent")
                .doesNotContain("fault in Pumphouse");
    }

    private static Invocation fromOptions(Shop shop, String table) {
        return Invocation.of(
                "discover",
                "--table=" + table,
                "--option=URL=" + shop.database.url(),
                "--option=USER_NAME=" + shop.database.user(),
                "--option=PASSWORD=" + shop.database.password());
    }
}
