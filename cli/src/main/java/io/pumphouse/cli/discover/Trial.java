package io.pumphouse.cli.discover;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.RowBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What came of reading a sample as a draft says: how many records were bad, and how each TIMESTAMP column ran. */
final class Trial {
    private static final long DEFAULT_LATENESS_SECONDS = 5;
    private static final long MOST_DISORDER_MICROS = Duration.ofHours(1).toMillis() * 1000;

    long good;
    long bad;
    String firstBad = "";
    private final List<Column> columns;
    private final Map<Integer, Long> disorder = new TreeMap<>();
    private final Map<List<Integer>, Long> newest = new HashMap<>();

    private final Map<Integer, Long> first = new HashMap<>();
    private final Set<Integer> varying = new HashSet<>();

    /** A later time is when something is due, not when it happened. */
    private final long tomorrowMicros = Instant.now().plus(Duration.ofDays(1)).toEpochMilli() * 1000;

    Trial(List<Column> columns) {
        this.columns = List.copyOf(columns);
        IntStream.range(0, columns.size())
                .filter(place -> columns.get(place).type().kind() == TypeKind.TIMESTAMP)
                .forEach(place -> disorder.put(place, 0L));
    }

    void add(int split, RowBuffer rows) {
        if (bad == 0 && !rows.rejected().isEmpty()) {
            firstBad = rows.rejected().get(0).origin().place();
        }
        good += rows.size();
        bad += rows.rejected().size();
        for (int place : List.copyOf(disorder.keySet())) {
            LongVector times = (LongVector) rows.columns[place];
            for (int row = 0; row < rows.size(); row++) {
                long micros = times.values[row] / (times.type.isNanoTimestamp() ? 1000 : 1);
                if (times.nulls[row] || micros > tomorrowMicros) {
                    disorder.remove(place);
                    break;
                }
                if (first.computeIfAbsent(place, absent -> micros) != micros) {
                    varying.add(place);
                }
                disorder.merge(place, newest.merge(List.of(split, place), micros, Math::max) - micros, Math::max);
            }
        }
    }

    /** The best ordered of the times that no row lacks, if it is nearly in order. One that never moves closes no window. */
    void proposeRowtime(Draft draft) {
        disorder.entrySet().stream()
                .filter(time -> good == 1 || varying.contains(time.getKey()))
                .min(Map.Entry.comparingByValue())
                .ifPresent(best -> {
                    String name = columns.get(best.getKey()).name();
                    if (best.getValue() <= MOST_DISORDER_MICROS) {
                        draft.rowtime = name;
                        draft.latenessSeconds =
                                Math.max(DEFAULT_LATENESS_SECONDS, 2 * (best.getValue() / 1_000_000 + 1));
                    } else {
                        draft.notes.add(
                                name
                                        + " is too far out of order to give ROWTIME, so windows would go by the time of arrival.");
                    }
                });
    }
}
