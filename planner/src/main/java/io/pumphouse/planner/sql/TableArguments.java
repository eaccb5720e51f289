package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.TypeKind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlNode;

/** The constants that follow a table function's cursor, taken one after another. */
final class TableArguments {
    final SqlNode where;
    private final List<String> parameters;
    private final List<SqlNode> written;
    private final Binder binder;
    private int taken;

    /** @param written no more than there are parameters */
    TableArguments(SqlNode where, List<String> parameters, List<SqlNode> written, Binder binder) {
        this.where = where;
        this.parameters = parameters;
        this.written = written;
        this.binder = binder;
    }

    int whole(int least, int most) {
        String expected = "a whole number from " + least + " to " + most;
        BigDecimal value = number(expected);
        if (value.stripTrailingZeros().scale() > 0 || value.doubleValue() < least || value.doubleValue() > most) {
            throw mustBe(expected);
        }
        return value.intValue();
    }

    int wholeOr(int absent, int least, int most) {
        return taken < written.size() ? whole(least, most) : absent;
    }

    double positive() {
        String expected = "a number above 0";
        double value = number(expected).doubleValue();
        if (value <= 0) {
            throw mustBe(expected);
        }
        return value;
    }

    boolean flagOr(boolean absent) {
        if (taken == written.size()) {
            return absent;
        }
        String expected = "TRUE or FALSE";
        if (next(expected) instanceof Expr.Literal flag
                && flag.type().kind() == TypeKind.BOOLEAN
                && flag.value() != null) {
            return flag.value().equals("1");
        }
        throw mustBe(expected);
    }

    /** One of these lower-case words, however it was capitalised. */
    String choice(String... words) {
        String expected = "'" + String.join("' or '", words) + "'";
        String word = text(expected).toLowerCase(Locale.ROOT);
        if (!List.of(words).contains(word)) {
            throw mustBe(expected);
        }
        return word;
    }

    String name() {
        return text("a column's name in single quotes");
    }

    /** The value of a column of the cursor that can be compared. */
    Expr column(Relation cursor) {
        String name = name();
        List<String> names = cursor.names();
        int place = Names.find(names, name, written.get(taken - 1));
        if (place < 0) {
            throw SqlException.at(
                    written.get(taken - 1),
                    "no column " + SqlException.shortened(name) + " in the cursor" + Names.hint(name, names, "it has"));
        }
        Expr value = cursor.items().get(place).value();
        if (value.type().kind().isNested()) {
            throw mustBe("a scalar column, not " + value.type() + "; select its parts in the cursor");
        }
        return value;
    }

    private String text(String expected) {
        return Literals.openText(next(expected)).filter(text -> !text.isEmpty()).orElseThrow(() -> mustBe(expected));
    }

    private BigDecimal number(String expected) {
        Expr value = next(expected);
        if (value instanceof Expr.Literal literal && literal.type().kind().isFloating() && literal.value() != null) {
            return new BigDecimal(literal.value());
        }
        BigDecimal number = Types.isNumber(value.type()) ? WindowSizes.constant(value, where) : null;
        if (number == null) {
            throw mustBe(expected);
        }
        return number;
    }

    /** Status and {@code explain} show what shapes a step, so that may not be secret. */
    private Expr next(String expected) {
        Expr value = binder.bind(written.get(taken++));
        if (value instanceof Expr.Literal literal && literal.secretVariable() != null) {
            throw mustBe(expected + ", and no secret; set $(" + literal.secretVariable() + ") in spec.options");
        }
        return value;
    }

    private SqlException mustBe(String expected) {
        return SqlException.at(written.get(taken - 1), parameters.get(taken - 1) + " must be " + expected);
    }
}
