package io.pumphouse.connector.kafka;

import static io.pumphouse.model.option.Direction.SINK;
import static io.pumphouse.model.option.Direction.SOURCE;
import static io.pumphouse.model.option.OptionTrait.ADMIN_ONLY;
import static io.pumphouse.model.option.OptionTrait.ENDPOINT;
import static io.pumphouse.model.option.OptionTrait.IDENTITY;
import static io.pumphouse.model.option.OptionTrait.REQUIRED;
import static io.pumphouse.model.option.OptionTrait.SECRET;

import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Guarantee;
import io.pumphouse.spi.tls.TlsOptions;
import java.util.List;
import java.util.stream.Stream;

/** The connector's own options. {@link ClientOptions} has those that pass through to Kafka's clients. */
final class KafkaOptions {
    static final OptionSpec SEED_BROKERS = OptionSpec.of(
                    "SEED_BROKERS", OptionType.ADDRESSES, "Some of the cluster's brokers; they name the rest.")
            .alias("bootstrap.servers", "BOOTSTRAP_SERVERS", "metadata.broker.list")
            .with(REQUIRED, ENDPOINT);
    static final OptionSpec TOPIC = OptionSpec.of("TOPIC", OptionType.TEXT, "The topic to read or write.")
            .with(REQUIRED, IDENTITY);
    static final OptionSpec PARTITION = OptionSpec.of(
                    "PARTITION", OptionType.TEXT, "The partitions to read, such as 0,2,4-7. Without it, all are read.")
            .onlyFor(SOURCE);
    static final OptionSpec STARTING_TIME = OptionSpec.of(
                    "STARTING_TIME", OptionType.START, "Where a pump starts the first time that it runs.")
            .byDefault("EARLIEST")
            .onlyFor(SOURCE);
    static final OptionSpec STARTING_OFFSET = OptionSpec.of(
                    "STARTING_OFFSET",
                    OptionType.INTEGER,
                    "The offset at which a pump first starts in each partition; -1 leaves it to STARTING_TIME.")
            .byDefault("-1")
            .onlyFor(SOURCE);
    static final OptionSpec DELIVERY = OptionSpec.choice(
                    "DELIVERY",
                    List.of("EXACTLY_ONCE", "AT_LEAST_ONCE"),
                    "AT_LEAST_ONCE uses no transactions: rows show at once, and may repeat after a failure.")
            .byDefault("EXACTLY_ONCE")
            .onlyFor(SINK);
    static final OptionSpec ID_PREFIX = OptionSpec.of(
                    "ID_PREFIX",
                    OptionType.TEXT,
                    "Starts every group id and transactional id. Give each Kubernetes cluster that shares brokers"
                            + " its own.")
            .byDefault("pumphouse.")
            .with(ADMIN_ONLY);
    static final OptionSpec USER_NAME = OptionSpec.of("USER_NAME", OptionType.TEXT, "Logs in with SASL as this user.")
            .alias("USERNAME", "USER");
    static final OptionSpec PASSWORD = OptionSpec.of("PASSWORD", OptionType.TEXT, "The password of USER_NAME.")
            .with(SECRET);
    static final OptionSpec SASL_MECHANISM = OptionSpec.of(
                    "SASL_MECHANISM",
                    OptionType.TEXT,
                    "PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512; any other needs sasl.jaas.config.")
            .alias("sasl.mechanism")
            .byDefault("PLAIN")
            .with(ENDPOINT);
    static final OptionSpec SECURITY_PROTOCOL = OptionSpec.choice(
                    "SECURITY_PROTOCOL",
                    List.of("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"),
                    "Without it, the protocol follows from the login and TLS options.")
            .alias("security.protocol")
            .with(ENDPOINT);
    static final OptionSpec CONNECTION_TIMEOUT = OptionSpec.of(
                    "CONNECTION_TIMEOUT",
                    OptionType.DURATION,
                    "How long silence from the brokers lasts before it is an outage.")
            .byDefault("10s");

    static final List<OptionSpec> ALL = Stream.concat(
                    Stream.of(
                            SEED_BROKERS,
                            TOPIC,
                            PARTITION,
                            STARTING_TIME,
                            STARTING_OFFSET,
                            DELIVERY,
                            ID_PREFIX,
                            USER_NAME,
                            PASSWORD,
                            SASL_MECHANISM,
                            SECURITY_PROTOCOL,
                            CONNECTION_TIMEOUT),
                    TlsOptions.ALL.stream())
            .toList();

    private KafkaOptions() {}

    /** What a sink is asked for. */
    static Delivery delivery(Options options) {
        return options.choice(DELIVERY).equals("AT_LEAST_ONCE")
                ? new Delivery(Guarantee.AT_LEAST_ONCE, "DELIVERY is AT_LEAST_ONCE")
                : Delivery.EXACTLY_ONCE;
    }
}
