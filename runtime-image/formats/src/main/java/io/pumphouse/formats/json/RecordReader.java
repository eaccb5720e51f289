package io.pumphouse.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import io.pumphouse.formats.path.RowPaths;
import io.pumphouse.formats.text.ByteSearch;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one JSON object: straight into a row where the paths are only names, and else by way of its outline. */
final class RecordReader {
    /** Usually one. A value that feeds two columns is read again by another. */
    private final ObjectReader[] passes;

    private final @Nullable OutlineReader outlines;
    private final boolean searchesNames;
    /** Records tend to be alike, so after a nested one the outline is made at once. */
    private boolean lastWasFlat = true;

    private JsonTokens tokens = new JsonTokens();

    RecordReader(List<Field> fields, Options options) {
        Scalars scalars = new Scalars(options);
        RowPaths paths = new RowPaths(fields, options);
        outlines = paths.isPlain() ? null : new OutlineReader(fields, paths, scalars);
        searchesNames = outlines != null && paths.isPlainWhenFlat();
        List<ObjectReader> readers = new ArrayList<>(List.of(new ObjectReader(scalars)));
        for (int i = 0; i < fields.size() && (outlines == null || searchesNames); i++) {
            for (int pass = 0; !readers.get(pass).add(paths.names(i), fields.get(i)); pass++) {
                if (pass == readers.size() - 1) {
                    readers.add(new ObjectReader(scalars));
                }
            }
        }
        passes = readers.toArray(ObjectReader[]::new);
    }

    /**
     * Adds the rows of the object that starts at {@code from}, and returns where the object ends.
     *
     * @param line where it starts, or {@link OutlineReader#NO_LINE} in a message
     * @throws IOException if it is not JSON, or is not whole
     */
    int read(byte[] bytes, int from, int to, long line, RowBuffer rows) throws IOException {
        if (outlines == null) {
            readByNames(bytes, from, to, rows);
        } else if (!(searchesNames && lastWasFlat && readIfFlat(bytes, from, to, rows))) {
            outlines.readRecord(outline(bytes, from, to), line, rows);
            lastWasFlat = searchesNames && isFlat(bytes, from);
            return tokens.position();
        }
        rows.accept(bytes, from, tokens.position());
        return tokens.position();
    }

    /** A fault is left for the outline to find again, since a nested object may hold what seems to be missing. */
    private boolean readIfFlat(byte[] bytes, int from, int to, RowBuffer rows) throws IOException {
        try {
            readByNames(bytes, from, to, rows);
            return isFlat(bytes, from);
        } catch (BadValueException e) {
            return false;
        }
    }

    private boolean isFlat(byte[] bytes, int from) {
        return !ByteSearch.contains(bytes, from + 1, tokens.position(), '{');
    }

    private void readByNames(byte[] bytes, int from, int to, RowBuffer rows) throws IOException {
        int row = rows.begin();
        for (ObjectReader pass : passes) {
            tokens = tokens.pointedAt(bytes, from, to);
            tokens.nextToken();
            if (!pass.readLeniently(tokens, rows.columns, row) && passes.length == 1) {
                checkIsNoEnvelope(outline(bytes, from, to));
            }
            pass.checkRequired(rows.columns, row);
        }
    }

    /** Reads a dead letter that holds a part of a record. Returns false, and adds nothing, for any other. */
    boolean readPart(byte[] part, String context, RowBuffer rows) {
        try {
            return outlines != null && outlines.readPart(outline(part, 0, part.length), context, rows);
        } catch (IOException e) {
            return false;
        }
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

    /** A record that names no column, but holds objects that do, must not pass for a row of NULLs. */
    private void checkIsNoEnvelope(Outline record) {
        List<String> names = new ArrayList<>();
        if (leadsToColumns(record, names)) {
            throw new BadValueException(
                    "no field of the record names a column, but one inside it does; set ROW_PATH to $"
                            + String.join("", names) + ", or give the columns paths");
        }
    }

    private boolean leadsToColumns(Outline value, List<String> steps) {
        if (value.names().stream().anyMatch(passes[0]::declares)) {
            return true;
        }
        for (int i = 0; i < value.children().size(); i++) {
            if (leadsToColumns(value.children().get(i), steps)) {
                String name = value.names().isEmpty() ? null : value.names().get(i);
                steps.add(0, name == null ? "[*]" : name.matches("\\w+") ? "." + name : "['" + name + "']");
                return true;
            }
        }
        return false;
    }

    private Outline outline(byte[] bytes, int from, int to) throws IOException {
        tokens = tokens.pointedAt(bytes, from, to);
        return Outline.of(tokens, tokens.nextToken());
    }
}
