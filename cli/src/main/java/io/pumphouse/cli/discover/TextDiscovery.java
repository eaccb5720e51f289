package io.pumphouse.cli.discover;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Proposes columns for CSV or JSON, and then reads the sample with them, so that none is proposed that cannot be read. */
final class TextDiscovery {
    private final Sample sample;
    private final String format;
    private final Probe probe;
    private final Draft draft;

    TextDiscovery(Sample sample, String format, Probe probe, Draft draft) {
        this.sample = sample;
        this.format = format;
        this.probe = probe;
        this.draft = draft;
    }

    Trial run() {
        Sniffer.encoding(sample, probe, draft);
        Map<String, Shape> shapes = format.equals("CSV")
                ? new CsvColumns(sample, probe, draft).find()
                : JsonColumns.find(sample, probe, draft);
        if (shapes.isEmpty()) {
            throw new CommandFailure(
                    "it has no whole " + format + " record with a field; a large one needs --option MAX_RECORD_SIZE");
        }
        TypeChoice types = new TypeChoice(shapes.values(), probe, draft);
        shapes.forEach((name, shape) -> draft.columns.add(Column.nullable(name, types.of(name, shape))));
        Trial trial = attempt(draft.columns);
        if (trial.bad == 0) {
            return trial;
        }
        demote(0, draft.columns.size(), attempt(typedBetween(0, 0)).bad);
        return attempt(draft.columns);
    }

    /** Makes text of each column in the range that costs a record. */
    private void demote(int from, int to, long badAsText) {
        if (attempt(typedBetween(from, to)).bad <= badAsText) {
            return;
        }
        if (to - from > 1) {
            demote(from, (from + to) / 2, badAsText);
            demote((from + to) / 2, to, badAsText);
            return;
        }
        Column column = draft.columns.get(from);
        draft.notes.add(column.name() + " looks like " + column.type().kind()
                + ", but some value cannot be read as that, so it is text.");
        draft.columns.set(from, asText(column));
    }

    private List<Column> typedBetween(int from, int to) {
        return IntStream.range(0, draft.columns.size())
                .mapToObj(place ->
                        place >= from && place < to ? draft.columns.get(place) : asText(draft.columns.get(place)))
                .toList();
    }

    private static Column asText(Column column) {
        return Column.nullable(column.name(), SqlType.VARCHAR);
    }

    private Trial attempt(List<Column> columns) {
        Trial trial = new Trial(columns);
        sample.parse(probe.parser(format, draft.options, Field.all(columns)), columns, trial::add);
        return trial;
    }
}
