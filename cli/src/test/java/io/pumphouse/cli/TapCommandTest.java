package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.Endpoints;
import io.pumphouse.cli.cluster.Tunnel;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.Interruption;
import io.pumphouse.cli.run.Job;
import io.pumphouse.cli.run.PlannedJob;
import io.pumphouse.cli.tap.RowPrinter;
import io.pumphouse.cli.tap.TapReader;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.LocalHost;
import io.pumphouse.local.sandbox.Unconfined;
import io.pumphouse.local.store.LocalDisk;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.model.MemberId;
import io.pumphouse.planner.api.Accepted;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a real host's endpoints on, since only a cluster has the port-forward before them. */
class TapCommandTest {
    private static final String PIPELINE = """
            kind: ForeignStream
            metadata: {name: notes}
            spec: {server: FILE_SERVER, columns: "text VARCHAR, price DECIMAL(30,2), tags VARCHAR ARRAY", options: {DIRECTORY: in, PARSER: json}}
            ---
            kind: ForeignStream
            metadata: {name: copies}
            spec: {server: FILE_SERVER, columns: "text VARCHAR, price DECIMAL(30,2), tags VARCHAR ARRAY", options: {DIRECTORY: out, FORMATTER: json}}
            ---
            kind: Pump
            metadata: {name: copy}
            spec: {state: Started, sql: INSERT INTO copies SELECT STREAM * FROM notes}
            """;
    private static final String ROW =
            "{\"text\":\"a\\u001b[2J\\u202e\",\"price\":12345678901234567890.10,\"tags\":[\"x\",null]}\n";

    @TempDir
    Path root;

    @Test
    void printsATableAndJsonLinesWithNothingThatATerminalObeys() throws Exception {
        Path in = Files.createDirectory(root.resolve("in"));
        PlannedJob job = PlannedJob.of(
                Job.of(List.of(Path.of("-")), "shop", false, root),
                Accepted.NONE,
                new ByteArrayInputStream(FakeCluster.complete(PIPELINE).getBytes(UTF_8)));
        HostSettings settings = new HostSettings(
                root.resolve("state"), new LocalDisk(false), plan -> new Unconfined(root), false, null, false, 1 << 26);
        try (LocalHost host = LocalHost.open(settings);
                Endpoints endpoints = new Endpoints(
                        host, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), root.resolve("token"))) {
            host.apply(job.outcome().plans().values().iterator().next(), "hash");
            Tunnel tunnel = new Tunnel(endpoints.port(), MemberId.pump("shop", "copy"), () -> {});

            assertThat(tapTwoRows(tunnel, false, in.resolve("1.json")))
                    .hasSize(3)
                    .satisfies(lines -> assertThat(lines.get(0)).matches("ROWTIME +text +price +tags"))
                    .last()
                    .asString()
                    .endsWith("Z   a\\u001b[2J\\u202e   12345678901234567890.10   [\"x\",null]");
            assertThat(tapTwoRows(tunnel, true, in.resolve("2.json")))
                    .hasSize(2)
                    .allSatisfy(line -> assertThat(line)
                            .startsWith("{\"ROWTIME\":\"")
                            .endsWithIgnoringCase(ROW.substring(1).strip()));
        }
    }

    private List<String> tapTwoRows(Tunnel tunnel, boolean json, Path input) throws Exception {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err));
        TapReader reader = new TapReader(
                tunnel,
                new TapTarget(TapTarget.Kind.PUMP, tunnel.member().name()),
                new RowPrinter(console, json),
                console);
        FutureTask<Boolean> tap = new FutureTask<>(() -> {
            try (Interruption interruption = new Interruption()) {
                reader.follow(2, Duration.ofSeconds(90), interruption);
                return true;
            }
        });
        new Thread(tap).start();
        await().atMost(Duration.ofSeconds(90))
                .until(() -> tap.isDone() || err.toString().contains("Tapping pump/shop/copy"));
        Files.move(Files.writeString(root.resolve("draft"), ROW.repeat(2)), input);
        tap.get();
        assertThat(err.toString()).contains("2 rows shown");
        return out.toString().lines().toList();
    }
}
