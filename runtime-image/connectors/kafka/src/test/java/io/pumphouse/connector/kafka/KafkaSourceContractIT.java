package io.pumphouse.connector.kafka;

import io.pumphouse.spi.Connector;
import io.pumphouse.testkit.connector.SourceContract;
import java.io.IOException;
import java.util.List;
import java.util.Map;

class KafkaSourceContractIT extends SourceContract {
    private final TestTopic topic = new TestTopic().create(1, Map.of());

    @Override
    protected Connector connector() {
        return new KafkaConnector();
    }

    @Override
    protected Map<String, String> options() {
        return topic.options("CONNECTION_TIMEOUT", "3s");
    }

    @Override
    protected Map<String, String> failingOptions(String secret) {
        return topic.login(secret);
    }

    @Override
    protected void produce(List<String> records) {
        topic.produce(0, records);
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
