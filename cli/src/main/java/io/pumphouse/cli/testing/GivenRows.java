package io.pumphouse.cli.testing;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.manifest.Located;
import io.pumphouse.cli.testing.standin.Ends;
import io.pumphouse.cli.testing.standin.Input;
import io.pumphouse.cli.testing.standin.Row;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Vector;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what a test gives one stream or table. */
final class GivenRows {
    private static final String ENCODING = "CHARACTER_ENCODING";

    /**
     * One input.
     *
     * @param time when it arrives, if it says so
     */
    record Arrival(Input input, @Nullable Long time, Located where) {}

    private final Ends.End end;
    private final Path file;
    private final Catalog catalog;
    private final String name;

    GivenRows(Ends.End end, Path file, Catalog catalog) {
        this.end = end;
        this.file = file;
        this.catalog = catalog;
        name = end.name().name();
    }

    List<Arrival> read(Located given) {
        if (!given.json().isObject()) {
            return Shapes.list(given, "the rows of " + name).stream()
                    .map(this::row)
                    .toList();
        }
        List<Arrival> arrivals = new ArrayList<>();
        Charset charset = charset(given);
        Shapes.fields(given, "what " + name + " is given, which is no list of rows", "text", "file", "messages")
                .forEach((key, value) -> {
                    List<Input> inputs = switch (key) {
                        case "text" -> List.of(new Input.Text(encoded(value, key, charset), "text line "));
                        case "file" -> List.of(file(value));
                        default ->
                            Shapes.list(value, key).stream()
                                    .<Input>map(message -> new Input.Message(
                                            encoded(message, "a message", charset), place(), message.line()))
                                    .toList();
                    };
                    inputs.forEach(input -> arrivals.add(new Arrival(input, null, value)));
                });
        return arrivals;
    }

    private Arrival row(Located row) {
        List<Column> columns = end.columns();
        Map<Integer, Located> values =
                RowValues.byColumn(row, end.use() == Ends.Use.READ ? RowValues.withRowtime(columns) : columns, name);
        Vector[] vectors = IntStream.range(0, columns.size())
                .mapToObj(place -> RowValues.of(columns.get(place), values.get(place), row))
                .toArray(Vector[]::new);
        Located time = values.get(columns.size());
        String timeColumn = end.stream().rowtime().column();
        if (time != null && timeColumn != null && !end.stream().isNative()) {
            throw new Mistake(time, "the ROWTIME of " + name + " is its column " + timeColumn + "; give that instead");
        }
        return new Arrival(
                new Input.Values(new Row(vectors, 0), place(), row.line()),
                time == null ? null : Shapes.scalar(time, RowValues.ROWTIME, SqlType.TIMESTAMP),
                row);
    }

    private static byte[] encoded(Located value, String what, Charset charset) {
        String text = Shapes.text(value, what);
        if (!charset.canEncode() || !charset.newEncoder().canEncode(text)) {
            throw new Mistake(value, what + " cannot be written in " + charset + ", the stream's " + ENCODING);
        }
        return text.getBytes(charset);
    }

    private Input file(Located path) {
        Path data = Shapes.parsed(path, "file", file::resolveSibling);
        try {
            return new Input.Text(Files.readAllBytes(data), data.getFileName() + " line ");
        } catch (IOException e) {
            throw new Mistake(path, "file: " + CommandFailure.describe(e));
        }
    }

    /** Only a format of text has an encoding. The others may need a registry, so a test gives them rows. */
    private Charset charset(Located given) {
        ForeignPlan foreign = end.stream().foreign();
        return Optional.ofNullable(foreign)
                .map(ForeignPlan::format)
                .flatMap(catalog::format)
                .flatMap(format -> format.options().stream()
                        .filter(option -> option.name().equals(ENCODING))
                        .findFirst())
                .map(option -> Charset.forName(
                        requireNonNull(foreign).options().text(option).strip()))
                .orElseThrow(() -> new Mistake(
                        given, name + " has no PARSER of text; give it a list of rows, each starting with -"));
    }

    private String place() {
        return file.getFileName() + " line ";
    }
}
