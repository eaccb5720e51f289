package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The samples, and the manifests in the docs, do what they say. */
class SamplesTest {
    private static final Path SAMPLES = Invocation.CHECKOUT.resolve("samples");
    private static final Pattern YAML_BLOCK = Pattern.compile("(?ms)^```ya?ml\n(.*?)^```");

    @TempDir
    Path data;

    static List<Path> samples() throws IOException {
        return list(SAMPLES).stream().filter(Files::isDirectory).toList();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void everySampleIsValid(Path sample) {
        Invocation.of("validate", "-f", sample).exits(0);
    }

    @Test
    void everySampleIsListedAndPassesItsTests() throws IOException {
        Invocation run = Invocation.of("test", SAMPLES);

        assertThat(run.exitCode()).as(run.out()).isZero();
        String index = Files.readString(SAMPLES.resolve("README.md"));
        for (Path sample : samples()) {
            assertThat(run.out()).contains("PASS  " + sample + "/");
            assertThat(index).contains("](" + sample.getFileName() + ")");
        }
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> manual = Files.walk(Invocation.CHECKOUT.resolve("docs"))) {
            return Stream.concat(list(Invocation.CHECKOUT).stream(), manual)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    /** A block with no apiVersion is a fragment. A block may use what others of its page define, or define it anew. */
    @ParameterizedTest
    @MethodSource("pages")
    void theManifestsOfEveryPageAreValid(Path page) throws IOException {
        Map<String, String> defined = new LinkedHashMap<>();
        List<String> blocks = YAML_BLOCK
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
        for (String block : blocks) {
            for (String document : block.split("(?m)^---.*\n", -1)) {
                Matcher identity = Pattern.compile("(?ms)^apiVersion:.*?^kind: *(\\w+).*?\\bname: *([\\w.-]+)")
                        .matcher(document);
                if (identity.find()) {
                    String name = identity.group(1) + "/" + identity.group(2) + namespaceOf(document);
                    if (defined.containsKey(name)) {
                        assertValid(defined.values());
                    }
                    defined.put(name, document);
                }
            }
        }
        assertValid(defined.values());
    }

    private static String namespaceOf(String document) {
        return Pattern.compile("\\bnamespace: *[\\w-]+")
                .matcher(document)
                .results()
                .map(found -> found.group())
                .findFirst()
                .orElse("");
    }

    private static void assertValid(Collection<String> documents) {
        String manifests = String.join("---\n", documents);
        if (manifests.contains("apiVersion: pumphouse.io/")) {
            // A page need not spell out every ConfigMap that it names.
            assertThat(Invocation.withInput(manifests, "validate", "-f", "-").errorLines())
                    .allMatch(line -> line.matches(".*: (warning: |ConfigMap \\S+ does not exist).*"));
        }
    }

    @Test
    void ordersAreTotalledByMinuteAndCountry() throws IOException {
        run("orders").exits(0);

        assertThat(Workspace.finishedLines(data.resolve("out")))
                .containsExactlyInAnyOrder(
                        total("00", "DE", 2, "69.50"),
                        total("00", "FR", 2, "31.25"),
                        total("00", "SE", 1, "112.00"),
                        total("01", "DE", 1, "15.20"),
                        total("01", "FR", 2, "282.50"),
                        total("02", "DE", 1, "489.00"),
                        total("02", "SE", 2, "60.75"));
    }

    private static String total(String minute, String country, int orders, String revenue) {
        return "{\"minute_start\":\"2026-03-02T09:%s:00Z\",\"country\":\"%s\",\"orders\":%d,\"revenue\":%s}"
                .formatted(minute, country, orders, revenue);
    }

    @Test
    void sensorsRaiseAlertsAndAreSummedUp() throws IOException {
        run("sensors").exits(0);

        assertThat(Workspace.finishedLines(data.resolve("out/alerts")))
                .containsExactly(
                        "{\"taken\":\"2026-03-02T06:00:30Z\",\"station\":\"north-well\",\"alert\":\"overpressure\"}",
                        "{\"taken\":\"2026-03-02T06:01:00Z\",\"station\":\"north-well\",\"alert\":\"motor hot\"}",
                        "{\"taken\":\"2026-03-02T06:01:01Z\",\"station\":\"reservoir\",\"alert\":\"gauge silent\"}");
        assertThat(Workspace.finishedLines(data.resolve("out/minutes")))
                .containsExactlyInAnyOrder(
                        "minute_start,station,low,high,hottest",
                        "2026-03-02T06:00:00Z,north-well,5.10,6.85,63",
                        "2026-03-02T06:00:00Z,reservoir,3.25,3.30,50",
                        "2026-03-02T06:01:00Z,north-well,5.45,6.20,74");
    }

    @Test
    void badRowsStopNothing() throws IOException {
        assertThat(run("bad-rows").exits(3).err()).contains("3 dead letters", "line 2", "line 3", "line 4");
        assertThat(Workspace.finishedLines(data.resolve("out/instalments"))).containsExactly("1,4000", "5,4950");
    }

    @Test
    void shipmentsGoFromXmlToXml() throws IOException {
        run("shipments").exits(0);

        assertThat(Workspace.finishedLines(data.resolve("out")))
                .containsExactly(
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>",
                        "<heavy>",
                        "<shipment id=\"4711\"><city>Malm\u00f6</city><weight unit=\"kg\">32.5</weight><parcels>2</parcels></shipment>",
                        "<shipment id=\"4713\"><city>Graz</city><weight unit=\"kg\">120.0</weight><parcels>1</parcels></shipment>",
                        "</heavy>");
    }

    @Test
    void aWebLogsFailuresAreListedWithTheirLines() throws IOException {
        run("web-log").exits(0);

        assertThat(Workspace.finishedLines(data.resolve("out")))
                .containsExactly(
                        "line,received,client,path,status",
                        "3,2026-03-02T08:00:09Z,198.51.100.7,/favicon.ico,404",
                        "5,2026-03-02T08:01:15Z,192.0.2.44,/checkout,503");
    }

    private Invocation run(String sample) throws IOException {
        Path in = Files.createDirectory(data.resolve("in"));
        for (Path file : list(SAMPLES.resolve(sample).resolve("in"))) {
            Files.copy(file, in.resolve(file.getFileName()));
        }
        return Invocation.of("run", "-f", SAMPLES.resolve(sample), "--data", data, "--once");
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
