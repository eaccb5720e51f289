package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.metrics.MetricsEndpoint;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PodTest {
    private static final List<Column> COLUMNS = List.of(Column.nullable("id", SqlType.INTEGER));

    private final HttpClient http = HttpClient.newHttpClient();

    @TempDir
    Path root;

    @Test
    void followsItsPlanAndServesItsDeadLetters() throws Exception {
        Path data = Files.createDirectories(root.resolve("data/in")).getParent();
        Files.writeString(data.resolve("in/ids.json"), "{\"id\":1}\n{\"id\":\n{\"id\":3}\n");
        Path mounted = Files.createDirectory(root.resolve("plan"));
        try (Pod pod = new Pod(
                mounted,
                root.resolve("state"),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new MaskedLog())) {
            CompletableFuture<Void> following = CompletableFuture.runAsync(pod::followPlans);
            deliver(mounted, plan(data, "../state"));
            await().untilAsserted(() -> assertThat(report(pod).members())
                    .singleElement()
                    .satisfies(member -> assertThat(member.trouble()).asString().contains("outside the data volumes")));

            RuntimePlan mended = plan(data, "in");
            deliver(mounted, mended);
            await().untilAsserted(() -> assertThat(report(pod).members().get(0).counts())
                    .isEqualTo(new MemberReport.Counts(2, 2, 1, 0, 0)));
            assertThat(report(pod).planHash()).isEqualTo(PlanFiles.hash(mended));

            assertThat(Json.read(call(pod, "GET", "/errors/pump/ns/p").body(), DeadLetter[].class))
                    .singleElement()
                    .satisfies(letter -> {
                        assertThat(letter.origin()).endsWith("ids.json line 2");
                        assertThat(letter.raw()).asString(UTF_8).isEqualTo("{\"id\":");
                    });
            assertThat(call(pod, "GET", "/errors/pump/ns/p?after=1").body())
                    .asString(UTF_8)
                    .isEqualTo("[]");
            assertThat(call(pod, "POST", "/errors/pump/ns/p").body())
                    .asString(UTF_8)
                    .isEqualTo("{\"replayed\":0,\"kept\":1}");
            assertThat(call(pod, "POST", "/errors/pump/ns/other").statusCode()).isEqualTo(409);
            assertThat(call(pod, "DELETE", "/errors/pump/ns/p").body())
                    .asString(UTF_8)
                    .isEqualTo("{\"count\":1}");
            assertThat(following).isNotDone();
        }
    }

    @Test
    void itsMetricsAreThoseOfTheMembersInItsPlan() throws Exception {
        Path data = Files.createDirectories(root.resolve("data/in")).getParent();
        Files.writeString(data.resolve("in/ids.json"), "{\"id\":1}\n{\"id\":\"private\"}\n{\"id\":3}\n");
        Path mounted = Files.createDirectory(root.resolve("plan"));
        RuntimePlan plan = plan(data, "in");
        deliver(mounted, plan);
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Pod pod = new Pod(mounted, root.resolve("state"), anyPort, new MaskedLog());
                MetricsEndpoint metrics = new MetricsEndpoint(pod.host()::usage, root, anyPort)) {
            Callable<String> scrape =
                    () -> new String(call(metrics.port(), "GET", "/metrics").body(), UTF_8);
            String pump = "{kind=\"Pump\",resource_name=\"p\",resource_namespace=\"ns\"} ";
            await().untilAsserted(() -> assertThat(scrape.call())
                    .contains(
                            "pumphouse_rows_out_total" + pump + "2.0",
                            "pumphouse_dead_letters" + pump + "1.0",
                            "pumphouse_checkpoints_total" + pump,
                            "part=\"source\"")
                    .doesNotContain("private", "pumphouse_checkpoints_total" + pump + "0"));

            pod.host().purge(MemberId.pump("ns", "p"));
            assertThat(scrape.call())
                    .contains("pumphouse_dead_letters" + pump + "0.0", "pumphouse_bad_rows_total" + pump + "1.0");
            assertThat(call(metrics.port(), "GET", "/errors/pump/ns/p").statusCode())
                    .isEqualTo(404);

            pod.host()
                    .apply(
                            new RuntimePlan(plan.version(), plan.runtime(), plan.settings(), List.of(), List.of()),
                            "empty");
            assertThat(scrape.call()).contains("kind=\"PumpRuntime\"").doesNotContain(pump);
        }
    }

    /** The caller's address is only judged; nothing connects to it. */
    @Test
    void othersNeedTheToken() throws IOException {
        InetAddress other = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
        Path token = root.resolve("token");
        assertThat(Endpoints.admits(other, "Bearer ", token)).isFalse();
        Files.writeString(token, "sesame\n");
        assertThat(Endpoints.admits(other, null, token)).isFalse();
        assertThat(Endpoints.admits(other, "Bearer barley", token)).isFalse();
        assertThat(Endpoints.admits(other, "Bearer sesame", token)).isTrue();
        assertThat(Endpoints.admits(InetAddress.getLoopbackAddress(), null, token))
                .isTrue();
    }

    @Test
    void theLogHidesOldAndNewSecretsInMessagesAndCauses() {
        MaskedLog log = new MaskedLog();
        log.hide(Stream.of("old-word"));
        log.hide(Stream.of("new-word"));
        LogRecord record = new LogRecord(Level.FINE, "tried old-word");
        record.setThrown(new IOException(new IllegalStateException("refused new-word")));
        assertThat(log.format(record)).contains("tried ***", "refused ***").doesNotContain("-word");
    }

    @Test
    void theTrainingRunWritesBothFormats() throws Exception {
        Training.run(root, null, new MaskedLog());
        for (String format : List.of("JSON", "CSV")) {
            try (Stream<Path> files = Files.list(root.resolve("data").resolve(format))) {
                assertThat(files)
                        .singleElement()
                        .satisfies(file -> assertThat(Files.readAllLines(file)).hasSizeBetween(350, 351));
            }
        }
    }

    private void deliver(Path mounted, RuntimePlan plan) throws IOException {
        Files.move(
                Files.write(root.resolve("draft"), PlanFiles.shards(plan).get(0)),
                mounted.resolve(PlanFiles.shardName(0)),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private RuntimeReport report(Pod pod) throws Exception {
        return Json.read(call(pod, "GET", RuntimeReport.PATH).body(), RuntimeReport.class);
    }

    private HttpResponse<byte[]> call(Pod pod, String method, String path) throws Exception {
        return call(pod.port(), method, path);
    }

    private HttpResponse<byte[]> call(int port, String method, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + port + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofByteArray());
    }

    private static RuntimePlan plan(Path data, String directory) {
        StreamPlan in = files(directory);
        StepPlan scan = new StepPlan.Scan("scan", in.name(), COLUMNS, List.of(0));
        PumpPlan pump = new PumpPlan(
                MemberId.pump("ns", "p"),
                0,
                true,
                OnError.DEAD_LETTER,
                null,
                null,
                List.of(in),
                scan,
                files("out"),
                Options.NONE);
        return new RuntimePlan(
                RuntimePlan.VERSION,
                new QualifiedName("ns", "default"),
                RuntimeSettings.DEFAULT,
                List.of(data.toString()),
                List.of(new PipelinePlan(List.of(pump), List.of())));
    }

    private static StreamPlan files(String directory) {
        return new StreamPlan(
                new QualifiedName("ns", "files"),
                COLUMNS,
                RowtimePlan.ARRIVAL,
                new ForeignPlan("file", "JSON", Options.of(Map.of("DIRECTORY", directory))));
    }
}
