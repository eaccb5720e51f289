package io.pumphouse.testkit.kafka;

import io.pumphouse.testkit.Ports;
import io.pumphouse.testkit.TestCertificate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@link KafkaBroker} is to be like. It always has a listener with no login, whose clients may do anything. */
public final class BrokerSetup {
    final Path directory;
    final Map<String, String> users = new LinkedHashMap<>();
    String host = "127.0.0.1";
    int port = Ports.free();
    int saslPort;
    int tlsPort;
    String heap = "384m";

    private final Map<String, String> overrides = new LinkedHashMap<>();

    BrokerSetup(Path directory) {
        this.directory = directory.toAbsolutePath();
    }

    /** The IP address that clients connect to; the broker binds no other. */
    public BrokerSetup host(String address) {
        host = address;
        return this;
    }

    public BrokerSetup port(int number) {
        port = number;
        return this;
    }

    /** Adds a user for PLAIN and both kinds of SCRAM, and with the first a SASL_PLAINTEXT listener. */
    public BrokerSetup user(String name, String password) {
        users.put(name, password);
        return saslPort == 0 ? saslPort(Ports.free()) : this;
    }

    public BrokerSetup saslPort(int number) {
        saslPort = number;
        return this;
    }

    /** Adds a TLS listener. With users it asks for a login; with none, for the broker's own certificate. */
    public BrokerSetup tlsPort(int number) {
        tlsPort = number;
        return this;
    }

    /** Users may then do only what ACLs allow. */
    public BrokerSetup authorizer() {
        return set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
                .set("super.users", "User:ANONYMOUS");
    }

    /** Such as {@code 1g}. */
    public BrokerSetup heap(String size) {
        heap = size;
        return this;
    }

    /** Any broker setting. */
    public BrokerSetup set(String name, String value) {
        overrides.put(name, value);
        return this;
    }

    /** Returns once the broker serves. A directory that an earlier broker used keeps its topics. */
    public KafkaBroker start() throws IOException {
        KafkaBroker broker = new KafkaBroker(this);
        broker.start();
        return broker;
    }

    Properties properties(@Nullable TestCertificate certificate) {
        String controller = "127.0.0.1:" + Ports.free();
        String listeners = "OPEN://" + host + ":" + port
                + (saslPort == 0 ? "" : ",SASL://" + host + ":" + saslPort)
                + (tlsPort == 0 ? "" : ",TLS://" + host + ":" + tlsPort);
        Properties broker = new Properties();
        broker.setProperty("process.roles", "broker,controller");
        broker.setProperty("node.id", "1");
        broker.setProperty("log.dirs", directory.resolve("data").toString());
        broker.setProperty("controller.quorum.voters", "1@" + controller);
        broker.setProperty("controller.listener.names", "CONTROLLER");
        broker.setProperty("inter.broker.listener.name", "OPEN");
        broker.setProperty("listeners", listeners + ",CONTROLLER://" + controller);
        broker.setProperty("advertised.listeners", listeners);
        broker.setProperty(
                "listener.security.protocol.map",
                "CONTROLLER:PLAINTEXT,OPEN:PLAINTEXT,SASL:SASL_PLAINTEXT,TLS:"
                        + (users.isEmpty() ? "SSL" : "SASL_SSL"));
        Stream.of(
                        "offsets.topic.replication.factor",
                        "offsets.topic.num.partitions",
                        "transaction.state.log.replication.factor",
                        "transaction.state.log.min.isr",
                        "transaction.state.log.num.partitions",
                        "num.network.threads")
                .forEach(name -> broker.setProperty(name, "1"));
        broker.setProperty("num.io.threads", "2");
        broker.setProperty("group.initial.rebalance.delay.ms", "0");
        broker.setProperty("log.cleaner.dedupe.buffer.size", "2097152");
        broker.setProperty("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
        // A killed broker may come back only once its session has run out.
        broker.setProperty("broker.heartbeat.interval.ms", "500");
        broker.setProperty("broker.session.timeout.ms", "5000");
        if (!users.isEmpty()) {
            addLogins(broker);
        }
        if (certificate != null) {
            broker.setProperty("ssl.keystore.type", "PEM");
            broker.setProperty("ssl.keystore.key", certificate.key());
            broker.setProperty("ssl.keystore.certificate.chain", certificate.certificate());
            broker.setProperty("ssl.truststore.type", "PEM");
            broker.setProperty("ssl.truststore.certificates", certificate.certificate());
            broker.setProperty("ssl.client.auth", "required");
        }
        overrides.forEach(broker::setProperty);
        return broker;
    }

    private void addLogins(Properties broker) {
        String plain = users.entrySet().stream()
                .map(user -> " user_" + user.getKey() + "=\""
                        + user.getValue().replace("\\", "\\\\").replace("\"", "\\\"") + "\"")
                .collect(Collectors.joining(
                        "", "org.apache.kafka.common.security.plain.PlainLoginModule required", ";"));
        String scram = "org.apache.kafka.common.security.scram.ScramLoginModule required;";
        broker.setProperty("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512");
        for (String listener : List.of("listener.name.sasl.", "listener.name.tls.")) {
            broker.setProperty(listener + "plain.sasl.jaas.config", plain);
            broker.setProperty(listener + "scram-sha-256.sasl.jaas.config", scram);
            broker.setProperty(listener + "scram-sha-512.sasl.jaas.config", scram);
        }
    }
}
