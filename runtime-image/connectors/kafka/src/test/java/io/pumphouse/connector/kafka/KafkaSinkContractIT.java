package io.pumphouse.connector.kafka;

import io.pumphouse.spi.Connector;
import io.pumphouse.testkit.connector.SinkContract;
import java.io.IOException;
import java.util.List;
import java.util.Map;

class KafkaSinkContractIT extends SinkContract {
    private final TestTopic topic = new TestTopic().create(1, Map.of());

    @Override
    protected Connector connector() {
        return new KafkaConnector();
    }

    @Override
    protected Map<String, String> options() {
        return topic.options("CONNECTION_TIMEOUT", "3s", "request.timeout.ms", "2000");
    }

    @Override
    protected Map<String, String> failingOptions(String secret) {
        return topic.options(
                "SEED_BROKERS",
                TestTopic.BROKER.saslAddress(),
                "sasl.jaas.config",
                "a.Module required " + secret + ";");
    }

    @Override
    protected List<String> delivered() {
        return topic.committedValues();
    }

    @Override
    protected void goDown() {
        TestTopic.BROKER.kill();
    }

    @Override
    protected void comeBack() throws IOException {
        TestTopic.BROKER.start();
    }
}
