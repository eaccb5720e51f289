package io.pumphouse.importer.query;

import io.pumphouse.model.type.SqlType;
import java.util.Objects;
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

    private @Nullable SqlType type;
    private Evidence evidence = Evidence.SUITS;
    private @Nullable Guess comparedWith;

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
        comparedWith = other;
    }

    /** Text is the type that any field can be read as. */
    SqlType type() {
        return Objects.requireNonNullElse(
                type == null && comparedWith != null ? comparedWith.type : type, SqlType.VARCHAR);
    }
}
