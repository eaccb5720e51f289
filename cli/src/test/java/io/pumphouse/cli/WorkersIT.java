package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.app.MaskedLog;
import io.pumphouse.cli.run.Hosts;
import io.pumphouse.cli.run.Job;
import io.pumphouse.cli.run.PlannedJob;
import io.pumphouse.cli.run.StateFolder;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.flink.FlinkCluster;
import io.pumphouse.local.Host;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.sandbox.Unconfined;
import io.pumphouse.local.store.LocalDisk;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on Flink in this process, with one state folder and changing numbers of workers. */
class WorkersIT {
    private static final MemberId PUMP = MemberId.pump("default", "move");
    private static final MemberId FEEDER = MemberId.pump("default", "feed");
    private static final String RELAYED =
            "INSERT INTO results SELECT STREAM city, SUM(amount) FROM relay AS r GROUP BY FLOOR(r.ROWTIME TO MINUTE), city";
    private static final String RELAY = resource("ForeignStream", "relay", "columns: 'city VARCHAR, amount INTEGER'")
            + pump("feed", "INSERT INTO relay SELECT STREAM city, amount FROM orders")
            + resource(
                    "SinkWriter",
                    "copy",
                    "stream: relay, server: FILE_SERVER, options: {DIRECTORY: copy, FORMATTER: csv}");

    private static final Duration PATIENCE = Duration.ofSeconds(40);

    private Workspace work;

    @BeforeAll
    static void silenceLibraries() {
        MaskedLog.install("warn");
    }

    @BeforeEach
    void createWorkspace(@TempDir Path root) {
        work = new Workspace(root);
    }

    private static String resource(String kind, String name, String spec) {
        return "\n---\n{apiVersion: pumphouse.io/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}"
                .formatted(kind, name, spec);
    }

    private static String pump(String name, String sql) {
        return resource("Pump", name, "state: Started, sql: \"" + sql + '"');
    }

    /** It reads or writes the folder of its name. */
    private static String files(String name, String spec) {
        return resource(
                "ForeignStream",
                name,
                "server: FILE_SERVER, options: {DIRECTORY: %s, FORMAT_TYPE: csv}, %s".formatted(name, spec));
    }

    private void write(String folder, String... lines) throws IOException {
        Files.write(Files.createDirectories(work.root().resolve(folder)).resolve("rows.csv"), List.of(lines));
    }

    private List<String> linesIn(String folder) throws IOException {
        return Workspace.finishedLines(work.root().resolve(folder));
    }

    private Invocation finish(int workers) {
        return work.run("--once", "--state", work.state(), "--workers", workers);
    }

    /** Runs with no end of input, so that windows stay open. */
    private void run(int workers, ThrowingConsumer<Hosts> meanwhile) throws IOException {
        try (StateFolder folder = StateFolder.at(work.state())) {
            try (Hosts hosts = new Hosts(planned(folder), folder, false, workers)) {
                meanwhile.accept(hosts);
            }
        }
    }

    private static void awaitReport(Hosts hosts, MemberId member, Predicate<MemberReport> expected) {
        await().atMost(PATIENCE)
                .until(
                        hosts::survey,
                        reports -> reports.stream()
                                .anyMatch(report -> report.id().equals(member) && expected.test(report)));
    }

    private void runUntilRead(int workers, MemberId member, long rows) throws IOException {
        run(
                workers,
                hosts -> awaitReport(hosts, member, report -> report.counts().rowsIn() == rows));
    }

    /** Every task evicts its state after each batch. */
    private void runWithNoHeap(int workers, long rows) throws IOException {
        RuntimePlan plan;
        try (StateFolder folder = StateFolder.at(work.state())) {
            plan = planned(folder).outcome().plans().values().iterator().next();
        }
        HostSettings settings = new HostSettings(
                volume(), new LocalDisk(true), unused -> new Unconfined(work.root()), false, null, false, 1);
        try (FlinkCluster flink = FlinkCluster.inProcess(workers);
                Host host = flink.host(settings, Plugins.onClassPath(), workers)) {
            host.apply(plan, "");
            await().atMost(PATIENCE)
                    .until(() -> host.report().members().get(0).counts().rowsIn() == rows);
        }
    }

    private PlannedJob planned(StateFolder folder) {
        Job job = Job.of(List.of(work.manifest()), "default", false, work.root());
        return PlannedJob.of(job, folder.accepted(), InputStream.nullInputStream());
    }

    private Path volume() {
        return work.state().resolve("runtimes/default/default");
    }

    @Test
    void aWindowAndAnOuterJoinKeepTheirStateFromOneWorkerToSeveralAndBack() throws IOException {
        work.pump("""
                >-
                    INSERT INTO results SELECT STREAM city, SUM(amount) FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO HOUR), city
                    UNION ALL SELECT STREAM CAST(o.amount AS VARCHAR), e.amount FROM orders AS o
                    LEFT JOIN orders OVER (RANGE INTERVAL '50' MINUTE PRECEDING) AS e ON e.amount = o.amount - 700""");
        List<String> expected = new ArrayList<>();
        Map<String, Long> totals = new HashMap<>();
        int rows = 0;
        for (int workers : List.of(1, 2, 3, 1, 2)) {
            for (int end = rows + 500; rows < end; rows++) {
                work.append("%02d:%02d,c%d,%d".formatted(rows / 60, rows % 60, rows % 97, rows));
                totals.merge("c" + rows % 97, (long) rows, Long::sum);
                expected.add(rows + "," + (rows < 700 ? "" : rows - 700));
            }
            if (workers == 3) {
                runWithNoHeap(workers, rows);
            } else {
                runUntilRead(workers, PUMP, rows);
            }
        }
        finish(3).exits(0);

        totals.forEach((city, total) -> expected.add(city + "," + total));
        assertThat(work.results()).containsExactlyInAnyOrderElementsOf(expected);
        try (Stream<Path> left = Files.walk(volume().resolve("shared"))) {
            assertThat(left).noneMatch(Files::isRegularFile);
        }
    }

    @Test
    void deadLettersAreThoseOfOneWorker() throws IOException {
        work.pump(Workspace.TOTALS)
                .append("00:01,Oslo,5", "00:02,Rome,many", "02:00,Oslo,1", "00:03,Bern,9", "02:01,Bern,2");
        Invocation alone = work.run("--once").exits(3);
        List<String> twice =
                work.results().stream().flatMap(row -> Stream.of(row, row)).toList();

        Invocation divided = work.run("--once", "--workers", 3).exits(3);

        assertThat(divided.err()).contains("orders.csv line 4: the row is late");
        assertThat(divided.errorLines()).containsExactlyInAnyOrderElementsOf(alone.errorLines());
        assertThat(work.results()).containsExactlyInAnyOrderElementsOf(twice);
    }

    @Test
    void lettersAreReplayedIntoAWindowThatWorkersHold() throws IOException {
        work.pump(Workspace.TOTALS.replace(" GROUP", " WHERE 1 / (amount - 7) < 2 GROUP"))
                .append("00:01,Oslo,5", "00:02,Rome,7", "00:03,Rome,7");
        run(2, hosts -> awaitReport(hosts, PUMP, report -> report.counts().deadLetters() == 2));

        work.pump(Workspace.TOTALS).append("00:04,Rome,2");
        run(2, hosts -> {
            awaitReport(hosts, PUMP, report -> report.counts().rowsIn() == 4);
            assertThat(hosts.replay(PUMP).join()).isEqualTo(new Replay.Outcome(2, 0));
            awaitReport(
                    hosts,
                    PUMP,
                    report -> report.phase() == Phase.RUNNING && report.counts().deadLetters() == 0);
        });
        work.resume().exits(0);

        assertThat(work.results()).containsExactlyInAnyOrder("Oslo,5", "Rome,16");
    }

    @Test
    void aStoppedReaderTakesItsBacklogWhenItRunsAgain() throws IOException {
        work.pump(RELAYED + RELAY).append("00:01,Oslo,5");
        runUntilRead(2, PUMP, 1);

        work.edit("  state: Started\n", "  state: Stopped\n").append("00:02,Oslo,7", "01:30,Rome,1");
        runUntilRead(3, FEEDER, 3);

        work.edit("state: Stopped", "state: Started").append("01:31,Rome,2");
        finish(2).exits(0);

        assertThat(work.results()).containsExactlyInAnyOrder("Oslo,12", "Rome,3");
        assertThat(linesIn("copy")).containsExactlyInAnyOrder("Oslo,5", "Oslo,7", "Rome,1", "Rome,2");
    }

    @Test
    void aPumpStopsAtItsBadRowAndDeliversThoseBefore() throws IOException {
        work.pump(Workspace.COPY, "onError: Stop").append("00:01,Oslo,5", "00:02,Rome,many", "00:03,Bern,1");

        assertThat(work.run("--once", "--workers", 2).exits(1).err()).contains("orders.csv line 2");
        assertThat(work.results()).containsExactly("Oslo,5");
    }

    @Test
    void aReaderThatStopsAtABadRowLetsItsFeederGoOn() throws IOException {
        write("more", "Rome,1", "Bern,many");
        work.pump(
                        "INSERT INTO results SELECT STREAM * FROM relay UNION ALL SELECT STREAM * FROM more",
                        "onError: Stop" + RELAY + files("more", "columns: 'city VARCHAR, amount INTEGER'"))
                .append();
        run(2, hosts -> {
            awaitReport(hosts, PUMP, report -> report.phase() == Phase.FAILED);
            work.append("00:01,Oslo,5");
            awaitReport(hosts, FEEDER, report -> report.counts().rowsIn() == 1);
        });

        work.edit("onError: Stop", "onError: DeadLetter");
        finish(3).exits(3);
        assertThat(work.results()).containsExactlyInAnyOrder("Rome,1", "Oslo,5");
    }

    @Test
    void aTableIsJoinedAfterAShuffleAndErrorStreamHasTheLetters() throws IOException {
        write("lands", "Oslo,NO", "Rome,IT");
        work.pump(
                        "INSERT INTO results SELECT STREAM land, total FROM (SELECT STREAM city, SUM(amount) AS total FROM orders AS o"
                                + " GROUP BY FLOOR(o.ROWTIME TO MINUTE), city) LEFT JOIN lands USING (city)"
                                + files("lands", "mode: Table, columns: 'city VARCHAR, land VARCHAR'")
                                + files("faults", "columns: 'cause VARCHAR'")
                                + pump("watch", "INSERT INTO faults SELECT STREAM error_name FROM error_stream"))
                .append("00:01,Oslo,5", "00:02,Rome,many", "00:03,Rome,2", "02:00,Bern,1", "00:04,Oslo,9");

        finish(3).exits(3);

        assertThat(work.results()).containsExactlyInAnyOrder("NO,5", "IT,2", ",1");
        assertThat(linesIn("faults")).containsExactlyInAnyOrder("UNPARSABLE", "LATE");
    }

    @Test
    void aWindowStaysOpenWhilePipelinesMergeAndSplit() throws IOException {
        work.pump(Workspace.TOTALS + RELAY).append("00:01,Oslo,5");
        runUntilRead(2, PUMP, 1);

        work.edit("INSERT INTO results", "INSERT INTO relay").append("00:02,Oslo,7", "01:30,Rome,1");
        run(3, hosts -> {
            awaitReport(hosts, PUMP, report -> report.counts().rowsOut() == 1);
            awaitReport(hosts, FEEDER, report -> report.counts().rowsIn() == 3);
        });

        work.edit("INSERT INTO relay SELECT STREAM city, SUM", "INSERT INTO results SELECT STREAM city, SUM")
                .append("01:31,Rome,2");
        finish(2).exits(0);

        assertThat(work.results()).containsExactly("Rome,3");
        assertThat(linesIn("copy")).containsExactlyInAnyOrder("Oslo,5", "Oslo,7", "Rome,1", "Rome,2", "Oslo,12");
    }

    @Test
    void aPumpCompletesAtUntilAndStartsOverInANewEpoch() throws IOException {
        work.pump(Workspace.TOTALS, "until: '2026-01-01T00:01:00Z'")
                .append("00:01,Oslo,5", "00:02,Rome,1", "01:30,Oslo,7");
        work.run("--state", work.state(), "--workers", 3).exits(0);
        assertThat(work.results()).containsExactlyInAnyOrder("Oslo,5", "Rome,1");

        work.pump(Workspace.TOTALS, "epoch: 1", "from: earliest");
        finish(2).exits(0);
        assertThat(work.results()).containsExactlyInAnyOrder("Oslo,5", "Rome,1", "Oslo,5", "Rome,1", "Oslo,7");
    }

    @Test
    void aSourceThatWakesMakesNoResultOfAWindowLate() throws IOException {
        work.pump(
                        "INSERT INTO results SELECT STREAM 'all', SUM(total) FROM (SELECT STREAM city, SUM(amount) AS total"
                                + " FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), city) AS t GROUP BY FLOOR(t.ROWTIME TO MINUTE)")
                .edit("{column: ts}", "{column: ts, idleAfter: 100ms}")
                .append();
        int rows = 20_000;
        run(3, hosts -> {
            for (int turn = 0; turn < 4; turn++) {
                // One worker gets them all, and so hears of the new time before the one that has the open window.
                work.append(Collections.nCopies(rows, "%02d:00,c%d,1".formatted(5 * turn, turn))
                        .toArray(String[]::new));
                long read = (turn + 1L) * rows;
                awaitReport(
                        hosts,
                        PUMP,
                        report -> report.counts().rowsIn() == read
                                && "orders, which is silent".equals(report.watermarkHeldBy()));
            }
        });
        work.resume().exits(0);

        assertThat(work.results()).hasSize(4).containsOnly("all," + rows);
    }

    @Test
    void timeLeavesAFeederBehindOnceItIsIdle() throws IOException {
        write("quiet", "2026-01-01 00:00:01,Bern,1");
        work.pump(RELAYED
                        + RELAY.replace(
                                "city, amount FROM orders",
                                "city, SUM(amount) FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO SECOND), city")
                        + files(
                                "quiet",
                                "columns: 'ts TIMESTAMP, city VARCHAR, amount INTEGER', rowtime: {column: ts, idleAfter: 2s}")
                        + pump("hush", "INSERT INTO relay SELECT STREAM city, amount FROM quiet"))
                .edit("{column: ts}", "{column: ts, idleAfter: 1h}")
                .append("00:02,Oslo,5", "02:00,Rome,1");

        run(3, hosts -> awaitReport(hosts, PUMP, report -> report.counts().rowsOut() == 2));

        assertThat(work.results()).containsExactlyInAnyOrder("Bern,1", "Oslo,5");
    }
}
