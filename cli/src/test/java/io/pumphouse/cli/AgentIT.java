package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.testkit.Ports;
import io.pumphouse.testkit.TestCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run in this process, between an agent that reads files and an agent that writes them. */
class AgentIT {
    private static final boolean LONG = "1".equals(System.getenv("LONG"));
    private static final String MANIFESTS = """
            apiVersion: pumphouse.io/v1alpha1
            kind: PumpRuntime
            metadata: {name: default}
            spec: {checkpointInterval: 200ms}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: tills}
            spec:
              server: AGENT_SERVER
              columns: id INTEGER, name VARCHAR
              options: {PORT: $IN, SILENCE_LIMIT: 2s}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignStream
            metadata: {name: sales}
            spec: {columns: "id INTEGER, name VARCHAR"}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: Pump
            metadata: {name: copy}
            spec: {state: Started, sql: "INSERT INTO sales SELECT STREAM id, name FROM tills"}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: SinkWriter
            metadata: {name: office}
            spec:
              stream: sales
              server: FILE_SERVER
              remote: true
              options:
                DIRECTORY: out
                FORMATTER: csv
                CHARACTER_ENCODING: US-ASCII
                AGENT_PORT: $OUT
                AGENT_SILENCE_LIMIT: 2s
            """;

    @TempDir
    Path root;

    private final List<String> wanted = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        processes.forEach(AgentIT::kill);
    }

    private Background run(String moreWriterOptions) throws IOException {
        Path manifest = root.resolve("pipeline.yaml");
        if (!Files.exists(manifest)) {
            Files.writeString(
                    manifest,
                    MANIFESTS
                                    .replace("$IN", Integer.toString(Ports.free()))
                                    .replace("$OUT", Integer.toString(Ports.free()))
                            + moreWriterOptions);
            Files.createDirectory(root.resolve("in"));
        }
        return new Background("run", "-f", manifest, "--state", root.resolve("state"))
                .says("SinkWriter/office: Retrying: no agent is connected, so its rows are held")
                .says("Pump/copy: Retrying: no agent is connected");
    }

    private String token(String owner) throws IOException {
        return Files.readString(root.resolve("state/tokens/default/pumphouse-token-" + owner.replace('/', '-')));
    }

    /** The command line of an agent with the exported properties, and these below them. */
    private Object[] agent(String owner, String... more) throws IOException {
        String exported = Invocation.of("agent", "--export", owner, "-f", root.resolve("pipeline.yaml"))
                .exits(0)
                .out();
        Path file = Files.writeString(
                Files.createTempFile(root, "agent", ".props"),
                exported + "AGENT_TOKEN=" + token(owner) + "\n" + String.join("\n", more));
        return new Object[] {
            "agent",
            owner.startsWith("stream") ? "--input" : "--output",
            "--props",
            file,
            "--io",
            "file",
            "--data",
            root
        };
    }

    private Object[] reader(String directory) throws IOException {
        return agent("stream/tills", "DIRECTORY=" + directory, "PARSER=csv");
    }

    private void send(int rows) throws IOException {
        List<String> lines = IntStream.range(wanted.size(), wanted.size() + rows)
                .mapToObj(id -> id + ",n" + id)
                .toList();
        wanted.addAll(lines);
        append(lines);
    }

    private void append(List<String> lines) throws IOException {
        Files.write(root.resolve("in/sales.csv"), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** With those of the file that is still open. */
    private List<String> written() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(Files.createDirectories(root.resolve("out")))) {
            for (Path file : files.toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(3)).ignoreExceptions();
    }

    private Process start(Object[] args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Pumphouse.class.getName()));
        Stream.of(args).map(Object::toString).forEach(command::add);
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        root.resolve("agents.log").toFile()))
                .start();
        processes.add(process);
        return process;
    }

    private static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }

    @Test
    void agentsThatAreKilledLoseAndRepeatNoRow() throws Exception {
        Random random = new Random(4);
        try (Background run = run("")) {
            Object[][] commands = {reader("in"), agent("writer/office")};
            Process[] agents = {start(commands[0]), start(commands[1])};
            for (int kill = 0; kill < (LONG ? 20 : 4); kill++) {
                int before = wanted.size();
                send(LONG ? 20_000 : 2000);
                patiently().until(() -> written().size() > before);
                // Rows are on their way at both ends when the blow falls.
                for (int more = 1 + random.nextInt(30); more > 0; more--) {
                    send(200);
                    Thread.sleep(10);
                }
                kill(agents[kill % 2]);
                agents[kill % 2] = start(commands[kill % 2]);
            }
            send(1);
            patiently().until(() -> written().contains(wanted.get(wanted.size() - 1)));

            agents[1].destroy();
            assertThat(agents[1].waitFor()).isEqualTo(143);
            assertThat(Workspace.finishedLines(root.resolve("out")).stream()
                            .sorted()
                            .toList())
                    .isEqualTo(wanted.stream().sorted().toList());
        }
    }

    @Test
    void badRowsAtEitherEndAreDeadLettersOfTheRun() throws Exception {
        Background first = run("");
        try (Background reader = new Background(reader("in"));
                Background writer = new Background(agent("writer/office"))) {
            try (first) {
                append(List.of("one,unparsable", "2,refusé"));
                send(3);
                patiently().until(() -> written().size() == 3);
            }
            assertThat(first.err())
                    .contains("sales.csv line 1", "a row for the sink", "3 rows out, 1 dead letter, exactly once");

            // Both agents outlast the run.
            send(2);
            try (Background second =
                    new Background("run", "-f", root.resolve("pipeline.yaml"), "--state", root.resolve("state"))) {
                patiently().untilAsserted(() -> assertThat(written()).containsExactlyInAnyOrderElementsOf(wanted));
                reader.close();
                writer.close();
                second.says("SinkWriter/office: Retrying: no agent").says("Pump/copy: Retrying: no agent");
                Files.createDirectory(root.resolve("other"));
                try (Background stranger = new Background(reader("other"))) {
                    second.says("the agent failed: the pump's positions are in another source");
                }
            }
        }
        assertThat(Invocation.of("errors", "office", "--state", root.resolve("state"))
                        .exits(0)
                        .out())
                .contains("refusé");
    }

    @Test
    void aPortAdmitsOneAgentWithItsOwnTokenOverVerifiedTls() throws Exception {
        TestCertificate certificate = TestCertificate.create(root, "127.0.0.1");
        Files.writeString(root.resolve("ca.pem"), certificate.certificate());
        String tls = "    AGENT_TLS_CERT: |\n" + certificate.certificate().indent(6) + "    AGENT_TLS_KEY: |\n"
                + certificate.key().indent(6);
        String trust = "AGENT_CA_FILE=ca.pem";
        try (Background run = run(tls)) {
            assertThat(Invocation.of(agent("writer/office")).exits(1).err()).contains("is not trusted");
            Object[] byAnotherName = agent("writer/office", trust);
            Path file = (Path) byAnotherName[3];
            Files.writeString(file, Files.readString(file).replace("127.0.0.1", "localhost"));
            assertThat(Invocation.of(byAnotherName).exits(1).err()).contains("is not trusted");
            assertThat(Invocation.of(agent("writer/office", trust, "AGENT_TOKEN=" + token("stream/tills")))
                            .exits(1)
                            .err())
                    .contains("refused the agent", "token");

            try (Background holder = new Background(agent("writer/office", trust)).says("Connected to https://");
                    Background standby =
                            new Background(agent("writer/office", trust)).says("another agent is connected")) {
                run.says("SinkWriter/office: Running again");
                holder.close();
                standby.says("Connected");
            }
        }
    }
}
