package io.pumphouse.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.formats.csv.CsvFormat;
import io.pumphouse.formats.json.JsonFormat;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.RowBuffer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Lists what reading one value costs in JSON and CSV, by its type and spelling, so that an outlier shows. */
class SpellingsBench {
    private static final int ROWS = 2000;
    private static final long TRIAL_NANOS = 400_000_000;
    private static final List<String> NAMES =
            IntStream.range(0, 8).mapToObj(i -> "field_" + i).toList();

    private final Random random = new Random(1);

    @Test
    void listsEachSpelling() {
        time(SqlType.BIGINT, () -> "" + random.nextInt(1_000_000));
        time(SqlType.BIGINT, () -> "" + random.nextLong());
        time(SqlType.BIGINT, () -> random.nextInt(1_000_000) + ".0");
        time(SqlType.BOOLEAN, () -> "" + random.nextBoolean());
        time(SqlType.decimal(10, 2), () -> "" + random.nextInt(1_000_000) / 1000.0);
        time(SqlType.decimal(38, 10), () -> random.nextInt() + ".25");
        time(SqlType.DOUBLE, () -> "" + random.nextInt(100_000) / 100.0);
        time(SqlType.DOUBLE, () -> "" + random.nextDouble() * 1e-7);
        time(SqlType.VARCHAR, () -> "customer number " + random.nextInt());
        time(SqlType.VARCHAR, () -> "客户编号 " + random.nextInt());
        time(SqlType.DATE, () -> instant().substring(0, 10));
        time(SqlType.TIMESTAMP, this::instant);
        time(SqlType.TIMESTAMP, () -> instant().replace('T', ' ').replace("Z", "+01"));
        time(SqlType.TIMESTAMP, () -> "31/Jan/2026:06:45:" + random.nextInt(10, 60) + " -0700");
    }

    private String instant() {
        return Instant.ofEpochMilli(1_770_000_000_000L + random.nextInt(1 << 30))
                .toString();
    }

    private static void time(SqlType type, Supplier<String> values) {
        String quote = values.get().matches("true|false|[-.\\dE]+") && !type.equals(SqlType.DATE) ? "" : "\"";
        double json = nanos(
                new JsonFormat(),
                type,
                row -> NAMES.stream()
                        .map(name -> '"' + name + "\":" + quote + values.get() + quote)
                        .collect(joining(",", "{", "}\n")));
        double csv = nanos(
                new CsvFormat(),
                type,
                row -> Stream.generate(values).limit(NAMES.size()).collect(joining(",", "", "\n")));
        System.out.printf(Locale.ROOT, "| %s | %s | JSON %,.0f ns | CSV %,.0f ns |%n", type, values.get(), json, csv);
    }

    private static double nanos(Format format, SqlType type, IntFunction<String> lines) {
        byte[] input =
                IntStream.range(0, ROWS).mapToObj(lines).collect(joining()).getBytes(UTF_8);
        List<Column> columns =
                NAMES.stream().map(name -> Column.nullable(name, type)).toList();
        Parser parser = format.parser(Field.all(columns), Options.of(Map.of()));
        RowBuffer rows = new RowBuffer(columns);
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (long spent = 0; spent < TRIAL_NANOS; ) {
            rows.reset();
            long start = clock.getCurrentThreadCpuTime();
            parser.parseStream(input, 0, input.length, false, rows);
            long nanos = clock.getCurrentThreadCpuTime() - start;
            least = Math.min(least, nanos);
            spent += nanos;
        }
        assertThat(rows.size()).isEqualTo(ROWS);
        return (double) least / ROWS / NAMES.size();
    }
}
