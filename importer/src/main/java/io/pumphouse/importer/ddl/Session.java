package io.pumphouse.importer.ddl;

import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Token;
import java.util.List;

/** How a statement is read: its dialect, and where it finds unqualified streams and functions. */
public record Session(Dialect dialect, String schema, List<String> path) {
    /** A catalog before the schema is ignored, as only the local one holds streams. */
    public Key key(List<Token> name) {
        int last = name.size() - 1;
        return new Key(
                last == 0 ? schema : name.get(last - 1).name(), name.get(last).name());
    }
}
