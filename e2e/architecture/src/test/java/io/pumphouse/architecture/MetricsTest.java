package io.pumphouse.architecture;

import static io.pumphouse.architecture.Checkout.find;
import static io.pumphouse.architecture.Checkout.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.pumphouse.app.metrics.MetricsEndpoint;
import io.pumphouse.crds.Pump;
import io.pumphouse.local.Usage;
import io.pumphouse.local.pipeline.Checkpoints;
import io.pumphouse.local.store.DeadLetters;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.TimeSpent;
import io.pumphouse.operator.metrics.Scrapes;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules, the dashboard and the docs name only what a scrape gives. {@code mvn test -Dupdate} writes the reference. */
class MetricsTest {
    private static final String PAGE = "docs/monitoring.md";
    private static final String REFERENCE = "<!-- The rest is generated from the code by: mvn test -Dupdate -->\n";
    private static final Set<String> TARGET_LABELS =
            Set.of("job", "instance", "namespace", "pod", "container", "endpoint");
    private static final Set<String> KEYWORDS =
            Set.of("by", "on", "and", "unless", "group_left", "max", "sum", "count");

    /** Each series's labels, starting with Prometheus's own. */
    private static final Map<String, Set<String>> SERIES = new HashMap<>(Map.of(
            "up",
            Set.of(),
            "ALERTS",
            Set.of("alertname", "alertstate", "kind", "resource_namespace", "resource_name")));

    private static String pod;
    private static String operator;

    @BeforeAll
    static void scrape() throws IOException {
        TimeSpent spent = new TimeSpent(Map.of("orders", 1L), Map.of(), 1, 1, 1, 1, 0, null, false);
        MemberReport report = new MemberReport(
                MemberId.pump("shop", "p"),
                Phase.RUNNING,
                null,
                MemberReport.Counts.NONE,
                null,
                0L,
                0L,
                null,
                null,
                spent);
        Usage usage = new Usage(
                new QualifiedName("shop", "default"),
                RuntimeSettings.DEFAULT,
                List.of(new Usage.Member(
                        report, report.counts(), new DeadLetters.Tally(1, 0, 0, null), Checkpoints.NONE, 0)));
        try (MetricsEndpoint endpoint = new MetricsEndpoint(
                        () -> Optional.of(usage),
                        Checkout.ROOT,
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                InputStream text = URI.create("http://localhost:" + endpoint.port() + Monitoring.PATH)
                        .toURL()
                        .openStream()) {
            pod = new String(text.readAllBytes(), UTF_8);
        }
        Pump pump = new Pump();
        pump.setMetadata(
                new ObjectMetaBuilder().withNamespace("shop").withName("p").build());
        operator = new String(new Scrapes(() -> Stream.of(pump)).text(), UTF_8);

        Pattern.compile("(?m)^(\\w+)(.*)")
                .matcher(pod + operator)
                .results()
                .forEach(sample -> SERIES.put(sample.group(1), new TreeSet<>(find("(\\w+)=\"", sample.group(2)))));
        // Only Linux has it.
        SERIES.putIfAbsent("process_resident_memory_bytes", Set.of());
    }

    @Test
    void noLabelClashesWithATargetsOwn() {
        assertThat(SERIES.values().stream().flatMap(Set::stream))
                .contains("resource_name")
                .doesNotContainAnyElementsOf(TARGET_LABELS);
    }

    @Test
    void theAlertsUseWhatExistsAndEachIsExplainedAndTested() throws IOException {
        List<JsonNode> rules = new YAMLMapper()
                .readTree(read("config/chart/monitoring/alerts.yaml"))
                .findParents("alert");
        for (JsonNode rule : rules) {
            assertExists(
                    rule.get("expr").asText(),
                    find("\\$labels\\.(\\w+)", rule.get("annotations").toString()));
        }
        List<String> names =
                rules.stream().map(rule -> rule.get("alert").asText()).toList();
        assertThat(find("(?m)^\\| `(Pumphouse\\w+)`", read(PAGE))).isNotEmpty().isEqualTo(names);
        assertThat(find("- alertname: (\\w+)", read("e2e/src/test/resources/alerts-test.yaml")))
                .containsAll(names);
    }

    @Test
    void theDashboardUsesWhatExists() throws IOException {
        JsonNode dashboard = new ObjectMapper().readTree(read("config/chart/monitoring/dashboard.json"));
        assertThat(dashboard.findParents("expr"))
                .isNotEmpty()
                .allSatisfy(target -> assertExists(
                        target.get("expr").asText(),
                        find("\\{\\{(\\w+)}}", target.path("legendFormat").asText())));
        assertThat(dashboard.findValuesAsText("query"))
                .filteredOn(query -> query.startsWith("label_values"))
                .isNotEmpty()
                .allSatisfy(query -> assertExists(query.replaceAll(", \\w+\\)$", ")"), find(", (\\w+)\\)$", query)));
    }

    @Test
    void theDocsUseWhatExists() throws IOException {
        String page = read(PAGE);
        Checkout.assertGenerated(
                PAGE,
                page.substring(0, page.indexOf(REFERENCE))
                        + REFERENCE
                        + table("Of a runtime's pod", pod)
                        + table("Of the operator", operator));

        assertThat(find("(?ms)^```promql\n(.*?)^```", page))
                .isNotEmpty()
                .allSatisfy(query -> assertExists(query, List.of()));
        for (var other : Checkout.files("docs", ".md")) {
            assertThat(find("`((?:pumphouse|process|jvm)_\\w+_(?:total|seconds|bytes|status))\\b", read(other)))
                    .allMatch(name -> SERIES.containsKey(name) || SERIES.containsKey(name + "_count"), "is a metric");
        }
    }

    private static void assertExists(String query, List<String> shownLabels) {
        String bare = query.replaceAll("\"[^\"]*\"|\\[[^]]*]", "");
        String grouping = "\\b(?:by|on) \\(([^)]*)\\)";
        List<String> metrics = find("\\b([A-Za-z]\\w*+)(?!\\()", bare.replaceAll(grouping + "|\\{[^}]*}", " ")).stream()
                .filter(word -> !KEYWORDS.contains(word))
                .toList();
        assertThat(metrics).as(query).isNotEmpty().isSubsetOf(SERIES.keySet());

        Pattern.compile("(\\w+)\\{([^}]*)}")
                .matcher(bare)
                .results()
                .forEach(selector -> assertThat(labelsOf(List.of(selector.group(1))))
                        .as(query)
                        .containsAll(find("(\\w+)", selector.group(2))));
        List<String> used = Stream.concat(
                        shownLabels.stream(), find("(\\w+)", String.join(",", find(grouping, bare))).stream())
                .toList();
        assertThat(used).as(query).isSubsetOf(labelsOf(metrics));
    }

    private static Set<String> labelsOf(List<String> metrics) {
        Set<String> labels = new HashSet<>(TARGET_LABELS);
        metrics.forEach(metric -> labels.addAll(SERIES.get(metric)));
        return labels;
    }

    private static String table(String title, String scrape) {
        return Pattern.compile("(?m)^# HELP (pumphouse_\\w+) (.*)\n# TYPE \\1 (\\w+)\n(.*)")
                .matcher(scrape)
                .results()
                .map(metric -> {
                    String kind = metric.group(4).contains("PumpRuntime") ? "runtime" : "pump or writer";
                    Stream<String> labels = find("(\\w+)=\"", metric.group(4)).stream()
                            .filter(label -> !label.matches("le|resource_.*"))
                            .map(label ->
                                    !label.equals("kind") ? "`" + label + "`" : scrape.equals(pod) ? kind : "resource");
                    return "| `%s` | %s | %s | %s |\n"
                            .formatted(
                                    metric.group(1),
                                    metric.group(3),
                                    labels.sorted(MetricsTest::subjectFirst).collect(Collectors.joining(", ")),
                                    metric.group(2));
                })
                .collect(Collectors.joining(
                        "", "\n### " + title + "\n\n| Metric | Type | For each | Meaning |\n|---|---|---|---|\n", ""));
    }

    private static int subjectFirst(String one, String other) {
        return Boolean.compare(one.startsWith("`"), other.startsWith("`"));
    }
}
