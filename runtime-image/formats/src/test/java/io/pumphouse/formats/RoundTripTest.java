package io.pumphouse.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import io.pumphouse.spi.value.StringText;
import io.pumphouse.spi.value.ValueText;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundTripTest {
    private static final List<SqlType> TYPES = List.of(
            SqlType.BOOLEAN,
            SqlType.TINYINT,
            SqlType.SMALLINT,
            SqlType.INTEGER,
            SqlType.BIGINT,
            SqlType.decimal(10, 2),
            SqlType.decimal(38, 20),
            SqlType.REAL,
            SqlType.DOUBLE,
            SqlType.of(TypeKind.CHAR, 9),
            SqlType.VARCHAR,
            SqlType.of(TypeKind.BINARY, 4),
            SqlType.VARBINARY,
            SqlType.DATE,
            SqlType.TIME,
            SqlType.TIMESTAMP,
            SqlType.of(TypeKind.TIMESTAMP, 9),
            SqlType.array(SqlType.VARCHAR),
            SqlType.map(SqlType.INTEGER, SqlType.DOUBLE),
            SqlType.row(List.of(Column.nullable("a", SqlType.array(SqlType.DATE)))));
    private static final List<Column> COLUMNS = IntStream.range(0, TYPES.size())
            .mapToObj(i -> Column.nullable("c" + i, TYPES.get(i)))
            .toList();
    private static final List<Map<String, String>> OPTIONS = List.of(
            Map.of(),
            Map.of("WRITE_HEADER", "true", "SEPARATOR", ";", "DECIMAL_SEPARATOR", ",", "TIMESTAMP_FORMAT", "SPRINGQL"),
            Map.of("CHARACTER_ENCODING", "UTF-16", "ROW_SEPARATOR", "||", "TIMESTAMP_FORMAT", "EPOCH_MILLIS"));
    private static final List<String> PIECES =
            List.of("a", "\"", ",", ";", "\n", "\r", " ", "=", "'", "\\", "|", "{", "\u00e9", "\uD83D\uDE00", "\uFEFF");

    @Property(tries = 6, seed = "7")
    void whatIsWrittenReadsBackEqualWhereverItIsCut(@ForAll long seed) {
        Random random = new Random(seed);
        Vector[] vectors = Vector.of(COLUMNS);
        int count = 3;
        for (Vector vector : vectors) {
            vector.reserve(count);
            IntStream.range(0, count).forEach(row -> fill(vector, row, random));
        }
        Batch batch = Batch.dense(vectors, new long[count], count, Origins.NONE);
        Reading expected = new Reading(
                IntStream.range(0, count)
                        .mapToObj(row -> Reading.display(vectors, row))
                        .toList(),
                List.of());
        assertThat(ServiceLoader.load(Format.class))
                .hasSize(2)
                .allSatisfy(format -> OPTIONS.forEach(options -> check(format, options, batch, expected)));
    }

    private static void check(Format format, Map<String, String> options, Batch batch, Reading expected) {
        Formatter formatter = format.formatter(Field.all(COLUMNS), Options.of(options));
        Parser parser = format.parser(Field.all(COLUMNS), Options.of(options));
        RowBuffer messages = new RowBuffer(COLUMNS);
        ByteOutput out = new ByteOutput();
        formatter.begin(out);
        for (int row = 0; row < batch.count(); row++) {
            int start = out.size();
            formatter.format(batch, row, out);
            parser.parseMessage(out.toByteArray(), start, out.size(), messages);
            out.write(formatter.separator());
        }
        assertThat(Reading.of(messages)).isEqualTo(expected);
        assertThat(Reading.of(format, COLUMNS, options, out.toByteArray(), 1, false))
                .isEqualTo(expected);
        assertThat(Reading.of(format, COLUMNS, options, out.toByteArray(), 7, true))
                .isEqualTo(expected);
    }

    private static void fill(Vector vector, int row, Random random) {
        if (random.nextInt(8) == 0) {
            vector.setNull(row);
        } else if (vector instanceof LongVector longs) {
            longs.set(
                    row,
                    switch (vector.type.kind()) {
                        case BOOLEAN -> random.nextInt(2);
                        case TINYINT -> (byte) random.nextInt();
                        case SMALLINT, DATE -> (short) random.nextInt();
                        case INTEGER, DECIMAL -> random.nextInt();
                        case TIME -> random.nextLong(86_400_000_000L);
                        case TIMESTAMP -> random.nextLong() >> (vector.type.isNanoTimestamp() ? 0 : 8);
                        default -> random.nextLong();
                    });
        } else if (vector instanceof DoubleVector doubles) {
            doubles.set(
                    row,
                    vector.type.kind() == TypeKind.REAL
                            ? Float.intBitsToFloat(random.nextInt())
                            : random.nextGaussian() / random.nextInt(4));
        } else if (vector instanceof WideDecimalVector decimals) {
            decimals.set(row, new BigInteger(random.nextInt(126), random).negate());
        } else if (vector instanceof RowVector rows) {
            rows.nulls[row] = false;
            fill(rows.fields[0], row, random);
        } else if (vector instanceof ListVector list) {
            list.begin(row);
            for (int key = random.nextInt(3); key > 0; key--) {
                int entry = list.addEntry(row);
                ValueText.parse(
                        list.children[0], entry, vector.type.child(0).equals(SqlType.DATE) ? "2026-01-31" : "" + key);
                fill(list.children[list.children.length - 1], entry, random);
            }
        } else if (vector.type.kind().isBinary()) {
            byte[] bytes = new byte[random.nextInt(5)];
            random.nextBytes(bytes);
            StringText.setBinary((BytesVector) vector, row, bytes, 0, bytes.length);
        } else {
            ValueText.parse(
                    vector,
                    row,
                    random.ints(random.nextInt(6), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .collect(Collectors.joining()));
        }
    }
}
