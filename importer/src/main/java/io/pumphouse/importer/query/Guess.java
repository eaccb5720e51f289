package io.pumphouse.importer.query;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the uses of an undeclared column say of its type. */
final class Guess {
    /** From the weakest to the strongest. */
    enum Evidence {
        /** It is used in a way that suits this type, among others. */
        SUITS,
        /** It is part of a value of this type. */
        FEEDS,
        /** It is inserted into a column of this type. */
        FILLS,
        /** No other kind of type would be valid. */
        NEEDS
    }

    private static final int MOST_COMPARED = 100;

    private @Nullable SqlType type;
    private Evidence evidence = Evidence.SUITS;
    private final Set<Guess> comparedWith = new LinkedHashSet<>();

    private boolean measured;

    /** It is a coordinate of a point, which a DECIMAL cannot be. */
    void measure() {
        measured = true;
    }

    void suggest(SqlType suggested, Evidence strength) {
        int comparison = strength.compareTo(evidence);
        if (type == null || comparison > 0 || (comparison == 0 && isWider(suggested, type))) {
            type = suggested;
            evidence = strength;
        }
    }

    private static boolean isWider(SqlType one, SqlType other) {
        return (one.kind().isText() && other.kind().isText() && one.precision() > other.precision())
                || (one.kind().isFloating() && other.kind().isInteger());
    }

    void compareWith(Guess other) {
        comparedWith.add(other);
    }

    /** Text is the type that any field can be read as. */
    SqlType type() {
        SqlType best = Objects.requireNonNullElse(nearestType(), SqlType.VARCHAR);
        return measured && best.kind() == TypeKind.DECIMAL ? SqlType.DOUBLE : best;
    }

    /** Its own, or that of the nearest column along a chain of comparisons. */
    private @Nullable SqlType nearestType() {
        Set<Guess> seen = new HashSet<>(Set.of(this));
        Deque<Guess> waiting = new ArrayDeque<>(seen);
        for (int visited = 0; visited < MOST_COMPARED && !waiting.isEmpty(); visited++) {
            Guess next = waiting.remove();
            if (next.type != null) {
                return next.type;
            }
            next.comparedWith.stream().filter(seen::add).forEach(waiting::add);
        }
        return null;
    }
}
