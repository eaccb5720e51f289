package io.pumphouse.connector.kafka;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.OptionType;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;

/** The settings of Kafka's clients that pass through under their own names, declared from the clients' definitions. */
final class ClientOptions {
    private static final Map<String, ConfigKey> CONSUMER =
            ConsumerConfig.configDef().configKeys();
    private static final Map<String, ConfigKey> PRODUCER =
            ProducerConfig.configDef().configKeys();

    private static final Pattern WITHHELD = Pattern.compile(String.join(
            "|",
            // The connector has options of its own for these.
            "bootstrap.servers|security.protocol|sasl.mechanism|default.api.timeout.ms|max.block.ms",
            // The guarantees rest on these.
            "acks|retries|enable.idempotence|transactional.id|transaction.two.phase.*|isolation.level|check.crcs",
            "auto\\..*|enable.auto.commit|allow.auto.create.topics|.*serializer|interceptor.classes",
            // Partitions are assigned, so no consumer ever joins a group.
            "group\\..*|share\\..*|partition.assignment.strategy|heartbeat.interval.ms|session.timeout.ms",
            "max.poll.interval.ms|exclude.internal.topics",
            // These would run a command, read any file, skip verification or export metrics.
            "sasl.kerberos.kinit.cmd|config.providers|ssl.endpoint.identification.algorithm|.*metric.*"));

    private static final Pattern PROTECTS_LOGIN = Pattern.compile("(ssl|sasl|security)\\..*|client.dns.lookup");
    private static final Pattern READS_FILE = Pattern.compile(".*\\.(location|file)");
    private static final Pattern LOADS_CODE = Pattern.compile(".*\\.(class|providers?|implementation|url|jaas.config)");

    /** Large fetches and batches save CPU; the totals keep a pump within a few megabytes. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "fetch.max.bytes", "4194304",
            "max.poll.records", "2000",
            "buffer.memory", "8388608",
            "linger.ms", "10",
            "request.timeout.ms", "10000",
            "receive.buffer.bytes", "-1",
            "send.buffer.bytes", "-1");

    private static final Map<String, String> ALIASES = Map.of(
            "client.id", "CLIENT_ID",
            "max.poll.records", "MAX_POLL_RECORDS",
            "max.partition.fetch.bytes", "FETCH_SIZE",
            "receive.buffer.bytes", "BUFFER_SIZE");

    static final List<OptionSpec> ALL = Stream.concat(CONSUMER.keySet().stream(), PRODUCER.keySet().stream())
            .distinct()
            .sorted()
            .filter(name ->
                    !definition(name).internalConfig && !WITHHELD.matcher(name).matches())
            .map(ClientOptions::declare)
            .toList();

    private ClientOptions() {}

    static ConfigKey definition(String name) {
        return requireNonNull(PRODUCER.getOrDefault(name, CONSUMER.get(name)));
    }

    private static OptionSpec declare(String name) {
        ConfigKey key = definition(name);
        OptionSpec option = OptionSpec.of(name, type(key), "The Kafka client setting of this name.");
        if (CONSUMER.containsKey(name) != PRODUCER.containsKey(name)) {
            option = option.onlyFor(CONSUMER.containsKey(name) ? Direction.SOURCE : Direction.SINK);
        }
        if (DEFAULTS.containsKey(name)) {
            option = option.byDefault(DEFAULTS.get(name));
        }
        if (ALIASES.containsKey(name)) {
            option = option.alias(ALIASES.get(name));
        }
        if (key.type == ConfigDef.Type.PASSWORD) {
            option = option.with(OptionTrait.SECRET);
        }
        if (PROTECTS_LOGIN.matcher(name).matches()) {
            option = option.with(OptionTrait.ENDPOINT);
        }
        boolean loads =
                key.type == ConfigDef.Type.CLASS || LOADS_CODE.matcher(name).matches();
        return loads || option.type() == OptionType.PATH ? option.with(OptionTrait.ADMIN_ONLY) : option;
    }

    private static OptionType type(ConfigKey key) {
        return switch (key.type) {
            case BOOLEAN -> OptionType.BOOLEAN;
            case SHORT, INT, LONG -> OptionType.INTEGER;
            case STRING, DOUBLE, LIST, CLASS, PASSWORD ->
                READS_FILE.matcher(key.name).matches() ? OptionType.PATH : OptionType.TEXT;
        };
    }
}
