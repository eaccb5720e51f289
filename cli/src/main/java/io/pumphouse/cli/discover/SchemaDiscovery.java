package io.pumphouse.cli.discover;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.FileParser;
import io.pumphouse.spi.SelfDescribing;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.value.ValueText;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Proposes the columns that a file of Avro, Parquet or ORC declares. */
final class SchemaDiscovery {
    private static final int MOST_ROWS = 10_000;

    private final String format;
    private final Probe probe;
    private final Draft draft;

    SchemaDiscovery(String format, Probe probe, Draft draft) {
        this.format = format;
        this.probe = probe;
        this.draft = draft;
    }

    /** A connector gives a whole file only to a parser that asks for one. */
    private static final class SchemaReader extends Recorder implements FileParser {
        private final SelfDescribing format;
        private final List<Column> columns = new ArrayList<>();

        SchemaReader(SelfDescribing format) {
            this.format = format;
        }

        @Override
        public Records open(SeekableByteChannel file, long skip) throws IOException {
            columns.addAll(format.columns(file));
            return new Records() {
                @Override
                public boolean read(RowBuffer rows) {
                    return false;
                }

                @Override
                public long count() {
                    return 0;
                }

                @Override
                public void close() {}
            };
        }
    }

    Trial run(SelfDescribing described) throws IOException {
        SchemaReader schema = new SchemaReader(described);
        SourceReader.read(probe, List.of(), () -> schema, (split, rows) -> schema.columns.isEmpty());
        schema.columns.forEach(column -> draft.adopt(column, probe));
        if (draft.columns.isEmpty()) {
            throw new CommandFailure("it is not a whole " + format + " file of records");
        }
        List<Column> declared = List.copyOf(draft.columns);
        recogniseTimes();
        Trial trial = attempt();
        if (trial.bad > 0 && !declared.equals(draft.columns)) {
            Collections.copy(draft.columns, declared);
            return attempt();
        }
        return trial;
    }

    /** Files of columns give their times as text, and their writers often store them so. */
    private void recogniseTimes() throws IOException {
        Map<Integer, Spellings> texts = new HashMap<>();
        read(rows -> IntStream.range(0, rows.columns.length)
                .filter(place -> rows.columns[place].type.kind().isText())
                .forEach(place -> IntStream.range(0, rows.size())
                        .filter(row -> !rows.columns[place].nulls[row])
                        .forEach(row -> texts.computeIfAbsent(place, absent -> new Spellings())
                                .addString(ValueText.display(rows.columns[place], row)))));
        texts.forEach((place, values) -> values.isoType()
                .ifPresent(type -> draft.columns.set(
                        place, Column.nullable(draft.columns.get(place).name(), type))));
    }

    private Trial attempt() throws IOException {
        Trial trial = new Trial(draft.columns);
        read(rows -> trial.add(0, rows));
        return trial;
    }

    private void read(Consumer<RowBuffer> taker) throws IOException {
        List<Column> columns = List.copyOf(draft.columns);
        long[] count = {0};
        SourceReader.read(probe, columns, () -> probe.parser(format, Map.of(), Field.all(columns)), (split, rows) -> {
            taker.accept(rows);
            count[0] += rows.size() + rows.rejected().size();
            return count[0] < MOST_ROWS;
        });
    }
}
