package io.pumphouse.importer.query;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an expression.
 *
 * @param type null if unknown; of numbers, only whether they are whole is reliable
 * @param guesses the undeclared columns whose type decides this one's
 * @param computed it is more than one of those columns
 */
record Value(@Nullable SqlType type, List<Guess> guesses, boolean computed) {
    static final Value UNKNOWN = of(null);

    /** It fits any column, and adds nothing to the type of a CASE or a UNION. */
    static final Value NULL = of(SqlType.varchar(0));

    static Value of(@Nullable SqlType type) {
        return new Value(type, List.of(), true);
    }

    static Value guessed(Guess guess) {
        return new Value(null, List.of(guess), false);
    }

    boolean is(Predicate<TypeKind> test) {
        return type != null && test.test(type.kind());
    }

    boolean isNumber() {
        return is(kind -> kind.isInteger() || kind.isFloating() || kind == TypeKind.DECIMAL);
    }

    /** Whether it may be too long for a column of this type. */
    boolean mayOverflow(SqlType text) {
        return type == null || (type.kind().isText() && type.precision() > text.precision());
    }

    Value suggest(SqlType suggested, Guess.Evidence evidence) {
        guesses.forEach(guess -> guess.suggest(suggested, evidence));
        return this;
    }

    void fill(SqlType column) {
        suggest(column, computed ? Guess.Evidence.FEEDS : Guess.Evidence.FILLS);
    }

    /** Values that are compared, or are alternatives, have like types. */
    void liken(Value other) {
        if (other.type != null && !other.equals(NULL)) {
            SqlType like =
                    other.isNumber() ? SqlType.DOUBLE : other.is(TypeKind::isText) ? SqlType.VARCHAR : other.type;
            // Text is often cast to a number, and a number is never compared with text.
            suggest(like, like.equals(SqlType.VARCHAR) ? Guess.Evidence.FEEDS : Guess.Evidence.SUITS);
        } else if (!other.guesses.isEmpty()) {
            guesses.forEach(guess -> guess.compareWith(other.guesses.get(0)));
        }
    }

    /** One of several, as from a CASE or a UNION, or the result of arithmetic on numbers. */
    static Value common(List<Value> values) {
        List<Value> given = values.stream().filter(value -> !value.equals(NULL)).toList();
        if (given.size() <= 1) {
            return given.isEmpty() ? NULL : given.get(0);
        }
        List<Guess> guesses = given.stream()
                .flatMap(value -> value.guesses.stream())
                .distinct()
                .limit(100)
                .toList();
        return new Value(commonType(given), guesses, true);
    }

    private static @Nullable SqlType commonType(List<Value> values) {
        if (values.stream().anyMatch(value -> value.isNumber() && !value.is(TypeKind::isInteger))) {
            return SqlType.DOUBLE;
        }
        if (values.stream().anyMatch(value -> value.type == null)) {
            return null;
        }
        return values.stream()
                .map(value -> requireNonNull(value.type))
                .max(Comparator.comparingInt(SqlType::precision))
                .orElseThrow();
    }
}
