package io.pumphouse.importer.ddl;

import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.Token;
import java.util.List;
import java.util.stream.Stream;

/**
 * What every object has.
 *
 * @param name the last part of its name, as typed
 */
public record Header(Key key, Token name, Place place, Session session, List<String> comments, String description) {
    public Dialect dialect() {
        return session.dialect();
    }

    /** The objects that a name in this object's SQL may mean, the likeliest first. */
    public List<Key> candidates(List<Token> reference) {
        Key named = session.key(reference);
        if (reference.size() > 1) {
            return List.of(named);
        }
        String home = session.schema().isEmpty() ? key.schema() : session.schema();
        return Stream.concat(Stream.of(home, key.schema(), ""), session.path().stream())
                .map(schema -> new Key(schema, named.name()))
                .toList();
    }
}
