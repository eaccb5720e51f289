package io.pumphouse.engine.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.ListVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.RowVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import io.pumphouse.spi.value.ValueText;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BatchCodecTest {
    private static final List<SqlType> SCALARS =
            List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.VARCHAR, SqlType.decimal(38, 4));

    @Property(tries = 300, seed = "1")
    void anySelectionOfAnyTypesComesBackEqual(@ForAll long seed) {
        Random random = new Random(seed);
        List<Column> columns = IntStream.range(0, 3)
                .mapToObj(i -> Column.nullable("c" + i, type(random, 2)))
                .toList();
        BatchDecoder decoder = new BatchDecoder(columns);
        for (int round = 0; round < 3; round++) {
            int size = random.nextInt(12);
            Vector[] vectors = Vector.of(columns);
            for (Vector vector : vectors) {
                vector.reserve(size);
                IntStream.range(0, size).forEach(row -> fill(vector, row, random));
            }
            int[] rows = IntStream.range(0, size)
                    .filter(row -> random.nextInt(3) > 0)
                    .toArray();
            Batch batch = new Batch(vectors, random.longs(size).toArray(), rows, rows.length, seed, Origins.NONE);
            ByteOutput out = new ByteOutput();
            BatchEncoder.encode(batch, out);
            assertThat(show(decoder.decode(ByteBuffer.wrap(out.toByteArray())))).isEqualTo(show(batch));
        }
    }

    @Test
    void theStoredFormIsFixed() {
        Vector[] vectors =
                Vector.of(List.of(Column.nullable("n", SqlType.INTEGER), Column.nullable("s", SqlType.VARCHAR)));
        Stream.of(vectors).forEach(vector -> vector.reserve(1));
        vectors[0].setNull(0);
        ((BytesVector) vectors[1]).set(0, "a");
        ByteOutput out = new ByteOutput();
        BatchEncoder.encode(Batch.dense(vectors, new long[] {2}, 1, Origins.NONE), out);
        assertThat(HexFormat.of().formatHex(out.toByteArray()))
                .isEqualTo("01000000" + "ffffffffffffff7f" + "0200000000000000" + "0101" + "000100000061");
    }

    private static List<String> show(Batch batch) {
        return Arrays.stream(batch.rows(), 0, batch.count())
                .mapToObj(row -> batch.horizon() + " " + batch.rowtimes()[row]
                        + Stream.of(batch.columns())
                                .map(column -> ValueText.display(column, row))
                                .toList())
                .toList();
    }

    private static SqlType type(Random random, int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(6)) {
            case 0 -> SqlType.array(type(random, depth - 1));
            case 1 -> SqlType.map(SqlType.VARCHAR, type(random, depth - 1));
            case 2 ->
                SqlType.row(List.of(
                        Column.nullable("a", type(random, depth - 1)), Column.nullable("b", type(random, depth - 1))));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    }

    private static void fill(Vector vector, int row, Random random) {
        vector.nulls[row] = random.nextInt(4) == 0;
        if (vector.nulls[row]) {
            return;
        }
        if (vector instanceof LongVector longs) {
            longs.set(row, random.nextLong());
        } else if (vector instanceof DoubleVector doubles) {
            doubles.set(row, random.nextGaussian());
        } else if (vector instanceof BytesVector strings) {
            strings.set(row, "é".repeat(random.nextInt(4)));
        } else if (vector instanceof WideDecimalVector decimals) {
            decimals.set(row, new BigInteger(random.nextInt(126), random).negate());
        } else if (vector instanceof ListVector lists) {
            lists.begin(row);
            for (int entries = random.nextInt(3); entries > 0; entries--) {
                int entry = lists.addEntry(row);
                Stream.of(lists.children).forEach(child -> fill(child, entry, random));
            }
        } else {
            Stream.of(((RowVector) vector).fields).forEach(field -> fill(field, row, random));
        }
    }
}
