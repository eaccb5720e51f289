package io.pumphouse.e2e.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pumphouse.testkit.Ports;
import io.pumphouse.testkit.ServerProcess;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real Prometheus on the shipped configuration, which finds the throwaway cluster's pods and scrapes them each second. */
public final class Prometheus implements AutoCloseable {
    private static final Path CONFIG = Path.of("../config").toAbsolutePath();

    private final int port = Ports.free();
    private final ServerProcess process;

    public Prometheus(Path folder) throws IOException {
        String shipped = Files.readString(CONFIG.resolve("monitoring/prometheus.yaml"))
                .replace("../chart", CONFIG.resolve("chart").toString())
                .replace("- role: pod", "- {role: pod, kubeconfig_file: " + System.getenv("KUBECONFIG") + "}");
        Path config = Files.writeString(
                folder.resolve("prometheus.yaml"),
                shipped + "global: {scrape_interval: 1s, evaluation_interval: 1s}\n");
        process = new ServerProcess(
                        new ProcessBuilder(
                                ServerProcess.installed("prometheus")
                                        .resolve("bin/prometheus")
                                        .toString(),
                                "--config.file=" + config,
                                "--storage.tsdb.path=" + folder.resolve("data"),
                                "--web.listen-address=127.0.0.1:" + port),
                        folder.resolve("log"),
                        () -> query("up"))
                .start();
    }

    /** The series that an expression gives now. It throws for one that Prometheus refuses. */
    public List<JsonNode> query(String expression) throws IOException {
        URI asked = URI.create("http://127.0.0.1:" + port + "/api/v1/query?query="
                + URLEncoder.encode(expression, StandardCharsets.UTF_8));
        try (var answer = asked.toURL().openStream()) {
            return new ObjectMapper()
                    .readTree(answer)
                    .at("/data/result")
                    .valueStream()
                    .toList();
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
