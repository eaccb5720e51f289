package io.pumphouse.connector.kafka;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionText;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.Sandbox;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.tls.Pem;
import io.pumphouse.spi.tls.Tls;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigException;

/** A stream's options as the settings of Kafka's clients. A bad one is MISCONFIGURED before anything connects. */
final class ClientSettings {
    private static final String JAAS = "sasl.jaas.config";
    private static final Pattern LEGAL_NAME = Pattern.compile("[a-zA-Z0-9._-]{1,249}");

    private final Options options;
    private final MemberId member;
    private final Map<String, Object> settings = new HashMap<>();

    ClientSettings(MemberId member, Options options, Direction direction, Sandbox sandbox) {
        this.options = options;
        this.member = member;
        if (!LEGAL_NAME.matcher(topic()).matches()) {
            throw TroubleException.misconfigured("TOPIC must be 1 to 249 letters, digits, dots, dashes or underscores");
        }
        if (timeout().toSeconds() < 1 || timeout().toHours() > 0) {
            throw TroubleException.misconfigured("CONNECTION_TIMEOUT must be at least 1s and under 1h");
        }
        settings.put("bootstrap.servers", seeds());
        settings.put("client.id", id());
        settings.put("metric.reporters", List.of());
        settings.put("enable.metrics.push", false);
        for (OptionSpec option : ClientOptions.ALL) {
            if (option.appliesTo(direction) && options.find(option).isPresent()) {
                String text = option.type() == OptionType.PATH
                        ? sandbox.path(options, option).toString()
                        : options.text(option);
                settings.put(option.name(), parse(ClientOptions.definition(option.name()), text));
            }
        }
        settings.put("security.protocol", protocol(addLogin(), addTls()));
    }

    /** A copy, for a client to add its own to. */
    Map<String, Object> common() {
        return new HashMap<>(settings);
    }

    /** For an admin client, which serves many members and so is named for their namespace. */
    Map<String, Object> admin() {
        Map<String, Object> config = common();
        config.keySet().retainAll(AdminClientConfig.configNames());
        config.replace(
                "client.id",
                id(),
                options.text(KafkaOptions.ID_PREFIX) + member.name().namespace());
        config.put("default.api.timeout.ms", (int) timeout().toMillis());
        config.put("request.timeout.ms", (int) timeout().toMillis());
        return config;
    }

    /** Whether the user has set this client setting, so that it must be left as it is. */
    boolean isSet(String setting) {
        return options.values().containsKey(setting);
    }

    long number(String setting) {
        return ((Number) requireNonNull(settings.get(setting))).longValue();
    }

    /** Such as {@code pumphouse.shop.pump.count-orders}. A namespace has no dot, so no two members share one. */
    String id() {
        return options.text(KafkaOptions.ID_PREFIX)
                + String.join(
                        ".",
                        member.name().namespace(),
                        member.kind().name().toLowerCase(Locale.ROOT),
                        member.name().name());
    }

    String topic() {
        return options.text(KafkaOptions.TOPIC).strip();
    }

    List<String> seeds() {
        return OptionText.list(options.text(KafkaOptions.SEED_BROKERS));
    }

    Duration timeout() {
        return options.duration(KafkaOptions.CONNECTION_TIMEOUT);
    }

    boolean usesTls() {
        return String.valueOf(settings.get("security.protocol")).endsWith("SSL");
    }

    /** Builds a client. A constructor makes no connection, so what it throws is about the settings. */
    <T> T create(Supplier<T> client) throws IOException {
        try {
            return client.get();
        } catch (KafkaException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof IOException || message.startsWith("No resolvable bootstrap")) {
                throw new IOException("cannot open a Kafka client", e);
            }
            // The JAAS parser quotes words of its text, which may be parts of a password.
            throw TroubleException.misconfigured(
                    cause instanceof IllegalArgumentException
                                    && options.values().containsKey(JAAS)
                            ? JAAS + " must be one entry such as: a.b.LoginModule required name=\"value\";"
                            : "Kafka's client refuses its settings: " + message);
        }
    }

    private static Object parse(ConfigKey key, String text) {
        try {
            Object value = ConfigDef.parseType(key.name, text, key.type);
            if (key.validator != null) {
                key.validator.ensureValid(key.name, value);
            }
            return value;
        } catch (ConfigException e) {
            String expected = key.type == ConfigDef.Type.CLASS
                    ? "the name of a class that the runtime has"
                    : "a value of type " + key.type + (key.validator == null ? "" : " in " + key.validator);
            throw TroubleException.misconfigured(key.name + " must be " + expected);
        }
    }

    private boolean addLogin() {
        boolean easy = options.isSet(KafkaOptions.USER_NAME);
        if (easy != options.isSet(KafkaOptions.PASSWORD)) {
            throw TroubleException.misconfigured("USER_NAME and PASSWORD go together; set both or neither");
        }
        if (easy && settings.containsKey(JAAS)) {
            throw TroubleException.misconfigured("USER_NAME and " + JAAS + " are two logins; remove one");
        }
        String mechanism = options.text(KafkaOptions.SASL_MECHANISM).strip().toUpperCase(Locale.ROOT);
        settings.put("sasl.mechanism", mechanism);
        if (easy) {
            settings.put(
                    JAAS,
                    loginModule(mechanism) + " required username=" + quoted(options.text(KafkaOptions.USER_NAME))
                            + " password=" + quoted(options.text(KafkaOptions.PASSWORD)) + ";");
        }
        return settings.containsKey(JAAS);
    }

    private static String loginModule(String mechanism) {
        return switch (mechanism) {
            case "PLAIN" -> "org.apache.kafka.common.security.plain.PlainLoginModule";
            case "SCRAM-SHA-256", "SCRAM-SHA-512" -> "org.apache.kafka.common.security.scram.ScramLoginModule";
            default ->
                throw TroubleException.misconfigured(
                        "with USER_NAME, SASL_MECHANISM must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512");
        };
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    private boolean addTls() {
        Optional<Tls> wanted = Tls.of(options);
        wanted.ifPresent(tls -> {
            if (!tls.trusted().isEmpty()) {
                settings.put("ssl.truststore.type", "PEM");
                settings.put("ssl.truststore.certificates", Pem.of(tls.trusted()));
            }
            if (tls.key() != null) {
                settings.put("ssl.keystore.type", "PEM");
                settings.put("ssl.keystore.certificate.chain", Pem.of(tls.chain()));
                settings.put("ssl.keystore.key", Pem.of(tls.key()));
            }
        });
        return wanted.isPresent() || settings.keySet().stream().anyMatch(name -> name.matches("ssl\\.\\w+store\\..*"));
    }

    private String protocol(boolean login, boolean tls) {
        if (!options.isSet(KafkaOptions.SECURITY_PROTOCOL)) {
            requireLogin(options.isSet(KafkaOptions.SASL_MECHANISM), login, "SASL_MECHANISM");
            String plain = login ? "SASL_PLAINTEXT" : "PLAINTEXT";
            return tls ? plain.replace("PLAINTEXT", "SSL") : plain;
        }
        String chosen = options.choice(KafkaOptions.SECURITY_PROTOCOL);
        requireLogin(chosen.startsWith("SASL"), login, "SECURITY_PROTOCOL " + chosen);
        if ((tls && !chosen.endsWith("SSL")) || (login && !chosen.startsWith("SASL"))) {
            throw TroubleException.misconfigured(
                    "SECURITY_PROTOCOL " + chosen + " would ignore the login or TLS options; remove it or them");
        }
        return chosen;
    }

    private static void requireLogin(boolean needed, boolean login, String by) {
        if (needed && !login) {
            throw TroubleException.misconfigured(by + " needs a login; set USER_NAME and PASSWORD, or " + JAAS);
        }
    }
}
