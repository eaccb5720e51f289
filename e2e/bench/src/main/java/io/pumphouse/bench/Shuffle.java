package io.pumphouse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What crossed a run's exchanges.
 *
 * @param recordsPerRow rows or partial results, for each input row
 * @param skew the busiest task's records over the mean
 */
record Shuffle(double bytesPerRow, double recordsPerRow, double skew) {
    private static final Pattern RECEIVED = Pattern.compile("received (\\d+) rows in (\\d+) bytes");

    /** Reads the lines that a pipeline logs when its workers stop. */
    static Shuffle of(Path log, long rows) throws IOException {
        LongSummaryStatistics records = new LongSummaryStatistics();
        long bytes = 0;
        for (Matcher task = RECEIVED.matcher(Files.readString(log)); task.find(); ) {
            records.accept(Long.parseLong(task.group(1)));
            bytes += Long.parseLong(task.group(2));
        }
        if (records.getSum() == 0) {
            throw new IOException("nothing was shuffled; see " + log);
        }
        return new Shuffle(
                (double) bytes / rows, (double) records.getSum() / rows, records.getMax() / records.getAverage());
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "Pumphouse shuffled %.1f bytes and %.2f records a row; the busiest worker got %.3f times the mean.",
                bytesPerRow,
                recordsPerRow,
                skew);
    }
}
