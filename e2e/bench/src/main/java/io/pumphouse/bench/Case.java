package io.pumphouse.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A row of the report. */
record Case(String name, String title, Query query, Transport transport, Set<Side> sides, int workers) {
    Case(String name, String title, Query query, Transport transport, Set<Side> sides) {
        this(name, title, query, transport, sides, 1);
    }

    Case(String name, String title, Query query, Transport transport) {
        this(name, title, query, transport, Set.of(Side.values()));
    }

    static List<Case> all(Path data, Broker broker) {
        Transport json = new FileTransport(data, Encoding.JSON);
        return List.of(
                new Case("json", "JSON file, filter and compute", Query.FILTER, json),
                new Case("csv", "CSV file, filter and compute", Query.FILTER, new FileTransport(data, Encoding.CSV)),
                new Case("window", "JSON file, one-minute totals by key", Query.TUMBLE, json),
                new Case(
                        "workers",
                        "JSON file, one-minute totals by key, two workers",
                        Query.TUMBLE,
                        json,
                        Set.of(Side.values()),
                        2),
                new Case("sliding", "JSON file, sliding one-minute average by key", Query.slidingAverage(1), json),
                // To compare with the row above: a longer window should cost hardly more.
                new Case(
                        "sliding-long",
                        "JSON file, sliding ten-minute average by key",
                        Query.slidingAverage(10),
                        json,
                        Set.of(Side.PUMPHOUSE)),
                new Case("join", "JSON file, ten-second join by key", Query.JOIN, json),
                new Case("kafka", "Kafka to Kafka, at least once", Query.FILTER, new KafkaTransport(broker, false)),
                new Case(
                        "kafka-exact", "Kafka to Kafka, exactly once", Query.FILTER, new KafkaTransport(broker, true)));
    }
}
