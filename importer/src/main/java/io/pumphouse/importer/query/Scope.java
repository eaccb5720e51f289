package io.pumphouse.importer.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The names that an expression can see.
 *
 * @param aliases those of the select list, in the clauses that follow it
 * @param arguments within a function's body, the SQL that stands for each parameter
 * @param tumbles it is a SpringQL aggregate over a fixed window
 */
record Scope(List<Source> sources, List<Field> aliases, Map<String, Argument> arguments, boolean tumbles) {
    record Argument(String sql, Value value) {}

    /**
     * A column that a name means.
     *
     * @param hasTwin another column differs from it only in case
     */
    record Match(Field field, boolean hasTwin) {}

    static Scope of(List<Source> sources) {
        return new Scope(sources, List.of(), Map.of(), false);
    }

    Optional<Source> source(String alias) {
        return sources.stream()
                .filter(source -> source.alias().equals(alias))
                .findFirst()
                .or(() -> sources.stream()
                        .filter(source -> source.alias().equalsIgnoreCase(alias))
                        .findFirst());
    }

    int width() {
        return aliases.size()
                + sources.stream().mapToInt(source -> source.fields().size()).sum();
    }

    /** Among the columns whose names are known. */
    static Optional<Match> declared(List<Source> sources, String name) {
        List<Field> alike = new ArrayList<>();
        for (Source source : sources) {
            for (Field field : source.fields()) {
                if (field.name().equalsIgnoreCase(name)) {
                    alike.add(field);
                    source.used().add(field.name());
                }
            }
        }
        boolean twins = alike.stream().map(Field::name).distinct().count() > 1;
        return alike.stream()
                .min(Comparator.comparing(field -> !field.name().equals(name)))
                .map(field -> new Match(field, twins));
    }

    /** A name that nothing else explains must be a column of an undeclared stream. */
    Value undeclared(List<Source> candidates, String name) {
        List<Undeclared> owners = candidates.stream()
                .flatMap(source -> source.fields().stream())
                .map(Field::owner)
                .filter(Objects::nonNull)
                .toList();
        return owners.stream()
                .filter(owner -> owner.has(name))
                .findFirst()
                .map(owner -> Value.guessed(owner.column(name)))
                .or(() -> aliases.stream()
                        .filter(alias -> alias.name().equalsIgnoreCase(name))
                        .findFirst()
                        .map(Field::value))
                .or(() -> owners.stream().findFirst().map(owner -> Value.guessed(owner.column(name))))
                .orElse(Value.UNKNOWN);
    }
}
