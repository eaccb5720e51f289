package io.pumphouse.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Fills one window with twice as many keys as {@code --rows}, in a default pod's heap. Before and after, it changes a
 * few keys and sees what the checkpoint writes. A second process then resumes, closes the window and gives its totals.
 */
final class ManyKeys implements Measurement {
    private static final int POD_MEBIBYTES = 512;
    private static final Map<String, String> AS_IN_A_POD = Map.of(
            "PUMPHOUSE_JAVA_OPTS",
            "-Xmx230m -XX:MaxDirectMemorySize=57m -XX:TrimNativeHeapInterval=10000",
            "MALLOC_ARENA_MAX",
            "2");
    private static final int FEW = 1000;
    private static final int ROUNDS = 3;
    private static final Duration PATIENCE = Duration.ofMinutes(20);

    /** A row with no key is a mark. Its result is in a finished file once the rows before it are in a checkpoint. */
    private static final Query QUERY = new Query("keys BIGINT, total BIGINT", """
            SELECT STREAM COUNT(*), SUM(n) FROM (
              SELECT STREAM SUM(quantity) AS n FROM orders AS o WHERE customer IS NOT NULL
              GROUP BY FLOOR(o.ROWTIME TO DAY), customer) AS totals
            GROUP BY totals.ROWTIME
            UNION ALL SELECT STREAM 0, 0 FROM orders WHERE customer IS NULL""", "");

    @Override
    public String name() {
        return "keys";
    }

    @Override
    public void measure(Rig rig) throws IOException, InterruptedException {
        long keys = 2 * rig.settings().rows;
        Feed feed = new Feed(rig.newRun(name()));
        List<String> once = Side.PUMPHOUSE.prepare(
                new Case(name(), "", QUERY, List.of(new Orders(0, Set.of())), feed, 0), 0, feed.run);
        List<String> following =
                once.stream().filter(word -> !word.equals("--once")).toList();

        double[] before;
        double[] after;
        Usage.Meter filling = Usage.start(following, AS_IN_A_POD, feed.run);
        try {
            feed.add(LongStream.range(0, FEW), filling);
            before = feed.changeFew(FEW, filling);
            feed.add(LongStream.range(FEW, keys), filling);
            after = feed.changeFew(keys, filling);
        } finally {
            filling.stop();
        }
        Usage filled = filling.await();
        Usage closed = Usage.start(once, AS_IN_A_POD, feed.run).await();

        Digest expected = Digest.EMPTY.plus(List.of(Long.toString(keys), Long.toString(keys + 2L * ROUNDS * FEW)));
        for (int mark = 0; mark < feed.marks; mark++) {
            expected = expected.plus(List.of("0", "0"));
        }
        if (!feed.collect(feed.run).equals(expected)) {
            throw new IOException("the window's totals are wrong; see " + feed.run);
        }
        double peak = Math.max(filled.peakKibibytes(), closed.peakKibibytes()) / 1024.0;
        Figures.record(new Figure(
                name(),
                String.format(Locale.ROOT, "%,d keys in a window, in a default pod's heap", keys),
                "completes; a checkpoint costs what changed",
                String.format(
                        Locale.ROOT,
                        "completes in %.0f CPU-seconds and %.0f MiB; changing %,d keys writes %s, and %.0f KiB with no other keys",
                        filled.cpuSeconds() + closed.cpuSeconds(),
                        peak,
                        FEW,
                        Figure.spread("%.0f", " KiB", after),
                        Figure.median(before)),
                peak <= POD_MEBIBYTES && Figure.median(after) <= 2 * Figure.median(before)));
        rig.discard(feed.run);
    }

    /** A CSV file that grows while the pump follows it. */
    private static final class Feed implements Transport {
        private final FileTransport files = new FileTransport(Encoding.CSV);
        private final Path run;
        private int marks;

        Feed(Path run) {
            this.run = run;
        }

        @Override
        public End source(Input input, long rows) throws IOException {
            String folder = Files.createDirectories(run.resolve("in")).toString();
            return new End("FILE_SERVER", Map.of("DIRECTORY", folder, "PARSER", "CSV"), Map.of());
        }

        @Override
        public End sink(Path run) throws IOException {
            Map<String, String> options = new HashMap<>(files.sink(run).pumphouse());
            options.put("FILE_ROTATION_AGE", "100ms");
            return new End("FILE_SERVER", options, Map.of());
        }

        @Override
        public Digest collect(Path run) throws IOException {
            return files.collect(run);
        }

        /** Adds 1 to each of the keys, and returns once that is in a checkpoint. */
        void add(LongStream keys, Usage.Meter pump) throws IOException, InterruptedException {
            String start = "0," + Orders.time(0) + ",";
            try (Writer out = Files.newBufferedWriter(run.resolve("in/orders.csv"), CREATE, APPEND)) {
                for (var each = keys.iterator(); each.hasNext(); ) {
                    out.write(start + "key-" + each.nextLong() + ",,,1,,\n");
                }
                out.write(start + ",,,,,\n");
            }
            marks++;
            for (Instant limit = Instant.now().plus(PATIENCE); collect(run).count() < marks; Thread.sleep(200)) {
                if (!pump.isAlive() || Instant.now().isAfter(limit)) {
                    throw new IOException("the pump did not take all its rows; see " + run);
                }
            }
        }

        /** The kibibytes that each round adds to RocksDB's logs, through which every change to the state goes. */
        double[] changeFew(long among, Usage.Meter pump) throws IOException, InterruptedException {
            double[] written = new double[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                Map<Path, Long> earlier = logSizes();
                long first = round;
                add(LongStream.range(0, FEW).map(i -> (first + i * (among / FEW)) % among), pump);
                written[round] = logSizes().entrySet().stream()
                                .mapToLong(log -> log.getValue() - earlier.getOrDefault(log.getKey(), 0L))
                                .sum()
                        / 1024.0;
            }
            return written;
        }

        private Map<Path, Long> logSizes() throws IOException {
            Map<Path, Long> sizes = new HashMap<>();
            try (var logs = Files.newDirectoryStream(run.resolve("state/runtimes/default/default/store"), "*.log")) {
                logs.forEach(log -> sizes.put(log, log.toFile().length()));
            }
            return sizes;
        }
    }
}
