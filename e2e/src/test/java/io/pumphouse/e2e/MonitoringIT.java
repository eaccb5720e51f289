package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Pod;
import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Prometheus;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.testkit.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringIT extends ClusterTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Debian's, since conda-forge has none. The server is conda-forge's, since Debian's cannot discover pods. */
    private static final String PROMTOOL =
            ServerProcess.installed("promtool").resolve("usr/bin/promtool").toString();

    @Test
    void theRulesAreWellFormedAndFireWhenTheyShould() {
        Shell.run(PROMTOOL, "", "check", "rules", "--lint-fatal", "config/chart/monitoring/alerts.yaml")
                .orFail();
        Shell.run(PROMTOOL, "", "test", "rules", "e2e/src/test/resources/alerts-test.yaml")
                .orFail();
    }

    @Test
    void prometheusSeesAPumpRunAndItsEditHeld(@TempDir Path folder) throws IOException {
        try (Prometheus prometheus = new Prometheus(folder)) {
            copyTenRows();
            String copy = "kind='Pump', resource_namespace='" + space.name + "', resource_name='copy'";
            awaitSeries(prometheus, "pumphouse_rows_out_total{job='pumphouse-runtime', " + copy + "} == 10");
            awaitSeries(prometheus, "pumphouse_resource_status{condition='Ready', phase='Running', " + copy + "}");

            space.edit("pump/copy", "{sql: INSERT INTO copies SELECT STREAM idd FROM ids}");
            awaitSeries(prometheus, "ALERTS{alertname='PumphouseStalled', reason='InvalidSql', " + copy + "}");
            assertThat(prometheus.query("ALERTS{alertname='PumphouseOperatorDown'}"))
                    .isEmpty();

            assertThat(space.tryApply("kind: Pump\nmetadata: {name: garbled}\nspec: {sql: INSERT ONTO}")
                            .status())
                    .isNotZero();
            awaitSeries(prometheus, "pumphouse_operator_admissions_total{decision='refused'} > 0");

            everyPanelHasData(prometheus);
            assertSound(scrape(space.pod(), 6120));
            assertSound(scrape(Rig.operator(), 8080));
            bothLogsNameWhatTheyAreAbout();

            space.kubectl("delete", "pump/copy");
            eventually()
                    .until(() -> prometheus
                            .query("{__name__=~'pumphouse_.+', " + copy + "}")
                            .isEmpty());
        }
    }

    private static void awaitSeries(Prometheus prometheus, String expression) {
        eventually().alias(expression).until(() -> !prometheus.query(expression).isEmpty());
    }

    /** But for the watermark's, as this pump has no window. */
    private static void everyPanelHasData(Prometheus prometheus) throws IOException {
        for (String query : JSON.readTree(new File("../config/chart/monitoring/dashboard.json"))
                .findValuesAsText("expr")) {
            String filled = query.replace("$__rate_interval", "5m").replaceAll("\\$name(space)?", ".*");
            if (query.contains("watermark")) {
                prometheus.query(filled);
            } else {
                awaitSeries(prometheus, filled.replace("> 0", ">= 0"));
            }
        }
    }

    private static String scrape(Pod pod, int port) throws IOException {
        try (InputStream text = URI.create("http://" + pod.getStatus().getPodIP() + ":" + port + "/metrics")
                .toURL()
                .openStream()) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }

    private static void assertSound(String scrape) {
        assertThat(scrape).contains("pumphouse_").doesNotContain(PASSWORD);
        Shell.run(PROMTOOL, scrape, "check", "metrics").orFail();
    }

    private void bothLogsNameWhatTheyAreAbout() throws IOException {
        String operator = Shell.kubectl(
                "-n",
                Rig.OPERATOR_NAMESPACE,
                "logs",
                Rig.operator().getMetadata().getName());
        assertThat(subjects(operator))
                .contains("INFO Pump " + space.name + "/copy", "INFO PumpRuntime " + space.name + "/default");
        assertThat(operator).doesNotContain("eventsource.");
        assertThat(subjects(space.kubectl("logs", space.pod().getMetadata().getName())))
                .contains("INFO PumpRuntime " + space.name + "/default");
    }

    private static List<String> subjects(String log) throws IOException {
        List<String> subjects = new ArrayList<>();
        for (String line : log.lines().filter(line -> line.startsWith("{")).toList()) {
            JsonNode entry = JSON.readTree(line);
            subjects.add("%s %s %s/%s"
                    .formatted(
                            entry.path("level").asText(),
                            entry.at("/mdc/resource.kind").asText(),
                            entry.at("/mdc/resource.namespace").asText(),
                            entry.at("/mdc/resource.name").asText()));
        }
        return subjects;
    }
}
