package io.pumphouse.conformance;

import static java.util.stream.Collectors.joining;

import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** An endless stream, a row to a millisecond: a tenth of the values are NULL, much text is not ASCII, and keys are skewed. */
final class UntunedRows {
    static final int BATCH = 1024;

    private record Field(String declaration, Function<Random, Object> value) {}

    private static final long START = Session.micros("2026-01-01 00:00:00");
    private static final List<String> WORDS =
            List.of("valve", "gasket", "hose", "meter", "pipe", "seal", "Flange", "pump", "Größe", "насос", "配管", "🔧");
    private static final List<String> ZONES = List.of("Europe/Paris", "Asia/Tokyo", "America/Lima", "+05:30");

    /** The first three follow the row's number, and are filled in for each batch. */
    private static final List<Field> FIELDS = List.of(
            new Field("ts TIMESTAMP", random -> null),
            new Field("jittered TIMESTAMP", random -> null),
            new Field("id BIGINT", random -> null),
            new Field("k VARCHAR", random -> "clé-" + (int) (10_000 * Math.pow(random.nextDouble(), 3))),
            new Field("n INTEGER", random -> random.nextInt(1000)),
            new Field("small INTEGER", random -> random.nextInt(1, 10)),
            new Field("d DOUBLE", random -> random.nextDouble(0.001, 1)),
            new Field("money DECIMAL(9,2)", random -> random.nextInt(100_000) / 100.0),
            new Field("wide DECIMAL(28,4)", random -> random.nextLong(1L << random.nextInt(20, 56)) + ".1234"),
            new Field("flag BOOLEAN", Random::nextBoolean),
            new Field("t TIMESTAMP", random -> time("yyyy-MM-dd HH:mm:ss.SSS", random)),
            new Field("word VARCHAR", UntunedRows::word),
            new Field("note VARCHAR", UntunedRows::note),
            new Field("digits VARCHAR", random -> random.nextInt(1_000_000)),
            new Field("hex VARCHAR", random -> "%016x%016x".formatted(random.nextLong(), random.nextLong())),
            new Field("stamp VARCHAR", random -> time("yyyy-MM-dd HH:mm:ss", random)),
            new Field("zone VARCHAR", random -> ZONES.get(random.nextInt(ZONES.size()))),
            new Field(
                    "doc VARCHAR",
                    random -> "{\"note\":\"%s\",\"items\":[{\"price\":1.5},{\"price\":%d}]}"
                            .formatted(note(random), random.nextInt(100))),
            new Field(
                    "access VARCHAR",
                    random -> "192.0.2.%d - - [%s +0000] \"GET /%s\" 200 512"
                            .formatted(random.nextInt(256), time("dd/MMM/yyyy:HH:mm:ss", random), word(random))),
            new Field("syslog VARCHAR", random -> time("MMM dd HH:mm:ss", random) + " web1 sshd: " + note(random)),
            new Field("tags VARCHAR ARRAY", random -> "[\"%s\",\"%s\",null]".formatted(word(random), word(random))),
            new Field("numbers INTEGER ARRAY", random -> List.of(random.nextInt(10), random.nextInt(10), 3)),
            new Field("sizes MAP<VARCHAR, INTEGER>", random -> "{\"a\":1,\"b\":" + random.nextInt(10) + "}"));

    static final String COLUMNS = FIELDS.stream().map(Field::declaration).collect(joining(", "));

    private final Vector[][] batches;

    UntunedRows(int differentBatches) {
        Random random = new Random(1);
        batches = Stream.generate(() -> vectors(random)).limit(differentBatches).toArray(Vector[][]::new);
    }

    private static Vector[] vectors(Random random) {
        Vector[] vectors = Vector.of(Session.COMPILER.columns(COLUMNS));
        for (int column = 0; column < vectors.length; column++) {
            vectors[column].reserve(BATCH);
            for (int row = 0; row < BATCH; row++) {
                Object value = FIELDS.get(column).value().apply(random);
                if (value == null || random.nextInt(10) == 0) {
                    vectors[column].setNull(row);
                } else {
                    Cells.parse(vectors[column], row, value.toString());
                }
            }
        }
        return vectors;
    }

    /** Valid until the next is asked for. */
    Batch batch(int number) {
        Vector[] vectors = batches[number % batches.length];
        for (int row = 0; row < BATCH; row++) {
            long id = (long) number * BATCH + row;
            ((LongVector) vectors[0]).set(row, START + id * 1000);
            ((LongVector) vectors[1]).set(row, START + id * 1000 - id * 7919 % 2000 * 1000);
            ((LongVector) vectors[2]).set(row, id);
        }
        return Batch.dense(vectors, ((LongVector) vectors[0]).values, BATCH, Origins.NONE);
    }

    private static String word(Random random) {
        return WORDS.get(random.nextInt(random.nextBoolean() ? 8 : WORDS.size()));
    }

    /** Of about 50 bytes. */
    private static String note(Random random) {
        return Stream.generate(() -> word(random)).limit(random.nextInt(4, 12)).collect(joining(" "));
    }

    private static String time(String format, Random random) {
        return LocalDateTime.of(2025, 1, 1, 0, 0)
                .plusNanos(random.nextLong(365 * 86_400_000L) * 1_000_000)
                .format(DateTimeFormatter.ofPattern(format, Locale.US));
    }
}
