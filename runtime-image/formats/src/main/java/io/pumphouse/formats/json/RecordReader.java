package io.pumphouse.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.formats.text.TextOptions;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads one JSON object as a row. */
final class RecordReader {
    private static final Pattern STEP = Pattern.compile("\\.([^.\\[]+)|\\['([^']*)']|\\[\"([^\"]*)\"]");

    /** Usually one. A value that feeds two columns is read again by another. */
    private final ObjectReader[] passes;

    private JsonTokens tokens = new JsonTokens();

    RecordReader(List<Field> fields, Options options) {
        Scalars scalars = new Scalars(options);
        Map<Integer, List<String>> paths = paths(fields, options);
        List<ObjectReader> readers = new ArrayList<>(List.of(new ObjectReader(scalars)));
        for (int i = 0; i < fields.size(); i++) {
            List<String> path =
                    paths.getOrDefault(i, List.of(fields.get(i).column().name()));
            for (int pass = 0; !readers.get(pass).add(path, fields.get(i)); pass++) {
                if (pass == readers.size() - 1) {
                    readers.add(new ObjectReader(scalars));
                }
            }
        }
        passes = readers.toArray(ObjectReader[]::new);
    }

    /**
     * Fills the next row from the object that starts at {@code from}, and returns where the object ends.
     *
     * @throws IOException if it is not JSON, or is not whole
     */
    int read(byte[] bytes, int from, int to, RowBuffer rows) throws IOException {
        int row = rows.begin();
        for (ObjectReader pass : passes) {
            tokens = tokens.pointedAt(bytes, from, to);
            tokens.nextToken();
            pass.read(tokens, rows.columns, row);
        }
        return tokens.position();
    }

    /** Whether the object that was just read had several lines. */
    boolean spannedLines() {
        return tokens.hasPassedLineEnd();
    }

    /** What keeps the bytes from being a JSON object. */
    Optional<String> syntaxFault(byte[] bytes, int from, int to) {
        if (bytes[from] != '{') {
            return Optional.of("not a JSON object; each record must be one, such as {\"id\": 1}");
        }
        try {
            tokens = tokens.pointedAt(bytes, from, to);
            if (tokens.nextToken() == JsonToken.START_OBJECT) {
                tokens.skipChildren();
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(JsonTokens.explain(e));
        }
    }

    private static Map<Integer, List<String>> paths(List<Field> fields, Options options) {
        List<Column> columns = fields.stream().map(Field::column).toList();
        Map<Integer, List<String>> paths = new HashMap<>();
        options.family(JsonFormat.COLUMN_PATH).forEach((name, path) -> {
            if (JsonFormat.ROW_PATH.canonical(name + "_PATH").isPresent()) {
                return;
            }
            int column = Column.indexOf(columns, name);
            if (column < 0) {
                throw TextOptions.refusal(name + "_PATH names no column of the payload; those are "
                        + columns.stream().map(Column::name).collect(Collectors.joining(", ")));
            }
            JsonFormat.COLUMN_PATH.problem(path).ifPresent(problem -> {
                throw TextOptions.refusal(name + "_PATH " + problem);
            });
            paths.put(
                    column,
                    STEP.matcher(path.strip())
                            .results()
                            .map(step -> step.group(step.group(1) != null ? 1 : step.group(2) != null ? 2 : 3))
                            .toList());
        });
        return paths;
    }
}
