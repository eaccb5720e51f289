package io.pumphouse.testkit.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.testkit.JdkTool;
import io.pumphouse.testkit.TestCertificate;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A one-node Kafka cluster in a child process: {@code KafkaBroker.in(directory).user("ann", "secret").start()}. It logs
 * to {@code broker.log} in its directory, and ends with the JVM that started it.
 */
public final class KafkaBroker implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final String READY = "Kafka Server started";

    private final BrokerSetup setup;
    private final Path configuration;
    private final Path log;
    private final @Nullable TestCertificate certificate;
    private volatile @Nullable Process process;

    KafkaBroker(BrokerSetup setup) throws IOException {
        this.setup = setup;
        configuration = Files.createDirectories(setup.directory).resolve("broker.properties");
        log = setup.directory.resolve("broker.log");
        certificate = setup.tlsPort == 0 ? null : TestCertificate.create(setup.directory, setup.host);
        try (Writer out = Files.newBufferedWriter(configuration)) {
            setup.properties(certificate).store(out, null);
        }
        if (!Files.exists(setup.directory.resolve("data/meta.properties"))) {
            format();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    public static BrokerSetup in(Path directory) {
        return new BrokerSetup(directory);
    }

    /** The listener that needs no login, as {@code host:port}. */
    public String address() {
        return setup.host + ":" + setup.port;
    }

    public String saslAddress() {
        return setup.host + ":" + setup.saslPort;
    }

    public String tlsAddress() {
        return setup.host + ":" + setup.tlsPort;
    }

    public TestCertificate certificate() {
        return requireNonNull(certificate, "the broker has no TLS listener");
    }

    /** Starts it again after {@link #stop} or {@link #kill}, on the same ports and with the same data. */
    public void start() throws IOException {
        Files.deleteIfExists(log);
        Process started = JdkTool.start("java", java("kafka.Kafka", configuration.toString()), log);
        process = started;
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        try {
            while (!logText().contains(READY)) {
                if (started.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
                    kill();
                    throw new IOException("the broker did not start:\n" + logText());
                }
            }
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the broker started");
        }
    }

    /** A clean shutdown. */
    public void stop() {
        end(Process::destroy);
    }

    /** As {@code kill -9}. */
    public void kill() {
        end(Process::destroyForcibly);
    }

    @Override
    public void close() {
        kill();
    }

    void awaitExit() {
        end(running -> {});
    }

    private void end(Consumer<Process> signal) {
        Process running = process;
        if (running != null) {
            signal.accept(running);
            running.onExit().join();
        }
    }

    private String logText() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    private void format() throws IOException {
        List<String> arguments = java(
                "kafka.tools.StorageTool", "format", "-t", "cHVtcGhvdXNlLXRlc3RraQ", "-c", configuration.toString());
        setup.users.forEach((name, password) -> {
            for (String mechanism : List.of("SCRAM-SHA-256", "SCRAM-SHA-512")) {
                arguments.add("--add-scram");
                arguments.add(mechanism + "=[name=" + name + ",password=\"" + password + "\"]");
            }
        });
        JdkTool.run("java", arguments, log);
    }

    private List<String> java(String... program) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xmx" + setup.heap,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
                "-cp",
                classPath()));
        arguments.addAll(List.of(program));
        return arguments;
    }

    /** The broker's jars, as the build of this module found them. */
    private static String classPath() throws IOException {
        try (InputStream listed = KafkaBroker.class.getResourceAsStream("broker.classpath")) {
            return new String(
                    requireNonNull(listed, "build the testkit module with Maven")
                            .readAllBytes(),
                    UTF_8);
        }
    }
}
