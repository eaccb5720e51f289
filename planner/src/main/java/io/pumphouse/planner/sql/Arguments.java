package io.pumphouse.planner.sql;

import io.pumphouse.model.function.Notation;
import io.pumphouse.model.plan.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a call, and where each was written.
 *
 * @param name the function's, in upper case
 */
record Arguments(String name, List<Expr> values, SqlNode where) {
    Expr get(int index) {
        return values.get(index);
    }

    int count() {
        return values.size();
    }

    SqlNode position(int index) {
        return where instanceof SqlCall call && index < call.operandCount() ? call.operand(index) : where;
    }

    Arguments with(String function, Expr... others) {
        return new Arguments(function, List.of(others), where);
    }

    Arguments expect(int least, int most) {
        if (count() < least || count() > most) {
            String range = least == most
                    ? "" + least
                    : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
            throw SqlException.at(
                    where,
                    name + " takes " + range + (range.endsWith("1") ? " argument" : " arguments") + ", not " + count());
        }
        return this;
    }

    /** The value of an argument that is a literal or a variable, and not NULL. */
    Optional<String> literal(int index) {
        return get(index) instanceof Expr.Literal literal ? Optional.ofNullable(literal.value()) : Optional.empty();
    }

    String constant(int index, String what) {
        return literal(index)
                .filter(value -> get(index).type().kind().isText())
                .orElseThrow(() -> SqlException.at(position(index), what + " must be quoted text or a variable"));
    }

    <T> T constant(int index, String what, Notation notation, Class<T> type) {
        String text = constant(index, what);
        if (secret(index) != null && (notation == Notation.UNIT || notation == Notation.TIME_FIELD)) {
            throw SqlException.at(position(index), what + " shows in the plan, so it cannot come from a secret");
        }
        return type.cast(checked(index, () -> notation.parse(text)));
    }

    /** Runs a parser of a constant argument, which throws {@link IllegalArgumentException} at a fault. */
    <T> T checked(int index, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            String secret = secret(index);
            throw SqlException.at(
                    position(index),
                    secret == null
                            ? String.valueOf(e.getMessage())
                            : "the secret variable " + secret + " is not valid here in " + name);
        }
    }

    @Nullable
    String secret(int index) {
        return get(index) instanceof Expr.Literal literal ? literal.secretVariable() : null;
    }
}
