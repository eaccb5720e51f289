package io.pumphouse.importer.ddl;

import io.pumphouse.importer.ddl.Definition.Family;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that exist, in the order of their creation. */
public final class Database {
    private static final Set<String> BEFORE_RELATION = Set.of("FROM", "JOIN", "INTO", "USING");

    private final Map<Slot, Definition> objects = new LinkedHashMap<>();
    private final Map<Slot, Set<Slot>> mentions = new HashMap<>();
    private final Map<Slot, Slot> ignoringCase = new HashMap<>();
    private final Map<Key, List<Span>> rows = new HashMap<>();

    private record Slot(Family family, Key key) {
        static Slot of(Definition definition) {
            return new Slot(definition.family(), definition.header().key());
        }

        Slot upper() {
            return new Slot(
                    family,
                    new Key(key.schema().toUpperCase(Locale.ROOT), key.name().toUpperCase(Locale.ROOT)));
        }
    }

    public <T extends Definition> List<T> all(Class<T> kind) {
        return objects.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public @Nullable Definition get(Family family, Key key) {
        return objects.get(new Slot(family, key));
    }

    /** The first of these that exists. One in another case comes last, which forgives a slip with quotes. */
    public @Nullable Definition find(Family family, List<Key> candidates) {
        List<Slot> slots = candidates.stream().map(key -> new Slot(family, key)).toList();
        return Stream.concat(slots.stream(), slots.stream().map(slot -> ignoringCase.getOrDefault(slot.upper(), slot)))
                .filter(objects::containsKey)
                .findFirst()
                .map(objects::get)
                .orElse(null);
    }

    public Definition.@Nullable Server server(Token name) {
        return (Definition.Server) find(Family.SERVER, List.of(new Key("", name.name())));
    }

    /** The lists after VALUES that were inserted into a local table. */
    public List<Span> rows(Key table) {
        return rows.computeIfAbsent(table, unused -> new ArrayList<>());
    }

    /** Creates an object, or replaces it where it stands. */
    void put(Definition definition) {
        Slot slot = Slot.of(definition);
        objects.put(slot, definition);
        ignoringCase.put(slot.upper(), slot);
        mentions.remove(slot);
    }

    void remove(Definition definition) {
        objects.remove(Slot.of(definition));
        if (definition.family() == Family.RELATION) {
            rows.remove(definition.header().key());
        }
    }

    /** What a schema holds, or what uses a server, stream, view or function. */
    List<Definition> dependents(Definition definition) {
        Slot used = Slot.of(definition);
        return objects.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(used))
                .filter(entry -> mentions.computeIfAbsent(entry.getKey(), unused -> mentions(entry.getValue()))
                        .contains(used))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Set<Slot> mentions(Definition definition) {
        Header header = definition.header();
        Set<Slot> slots = new HashSet<>();
        slots.add(new Slot(Family.SCHEMA, new Key("", header.key().schema())));
        if (definition instanceof Definition.Relation relation && relation.server() != null) {
            slots.add(new Slot(Family.SERVER, new Key("", relation.server().name())));
        } else if (definition instanceof Definition.View view) {
            addMentions(view.query(), header, slots);
        } else if (definition instanceof Definition.Pump pump) {
            addMentions(pump.body(), header, slots);
        } else if (definition instanceof Definition.SqlRoutine routine) {
            addMentions(routine.body(), header, slots);
        }
        return slots;
    }

    private static void addMentions(Span sql, Header header, Set<Slot> slots) {
        for (int i = 0; i < sql.size(); i++) {
            if (sql.isName(i) && !sql.is(i - 1, ".")) {
                int end = sql.afterName(i);
                boolean isRelation = BEFORE_RELATION.contains(sql.keyword(i - 1));
                if (isRelation || sql.is(end, "(")) {
                    List<Key> keys = header.candidates(sql.sub(i, end).nameParts());
                    (isRelation ? keys.subList(0, 1) : keys)
                            .forEach(key -> slots.add(new Slot(isRelation ? Family.RELATION : Family.FUNCTION, key)));
                }
            }
        }
    }
}
