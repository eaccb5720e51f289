package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.planner.api.Spelling;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * The names that a SELECT's expressions may use.
 *
 * @param relation its items are what {@code *} and unqualified names stand for
 * @param inputs what FROM names; a join has several
 * @param aliases select items, which GROUP BY and HAVING may name where no column has the name
 * @param rowtime the very object that an unqualified ROWTIME gives, so that it can be told from that of an input
 */
record Scope(
        Relation relation, List<Input> inputs, List<Relation.Item> aliases, Environment environment, Expr rowtime) {
    /**
     * One stream, table or subquery of FROM. Its items and its ROWTIME are values of the scope's relation.
     *
     * @param qualifier its alias, or else its name as typed; empty for a subquery that has none
     * @param description what messages call it
     * @param rowtime null for a table
     */
    record Input(
            List<String> qualifier,
            String description,
            List<Relation.Item> items,
            @Nullable Expr rowtime) {
        /** How many of the leading names are the end of the qualifier. */
        private int qualifierLength(List<String> names) {
            for (int length = Math.min(qualifier.size(), names.size() - 1); length > 0; length--) {
                if (spelling(names.subList(0, length))
                        .equalsIgnoreCase(spelling(qualifier.subList(qualifier.size() - length, qualifier.size())))) {
                    return length;
                }
            }
            return 0;
        }
    }

    private static final String ARRIVAL_TIME = "APPROXIMATE_ARRIVAL_TIME";

    Scope(Relation relation, List<Input> inputs) {
        this(relation, inputs, List.of(), Environment.EMPTY, new Expr.Rowtime());
    }

    static Scope of(Relation relation, List<String> qualifier, String description) {
        return new Scope(relation, List.of(new Input(qualifier, description, relation.columns(), new Expr.Rowtime())));
    }

    /** The same names, for rows that are filtered further. */
    Scope withRelation(Relation filtered) {
        return new Scope(filtered, inputs, aliases, environment, rowtime);
    }

    Scope withAliases(List<Relation.Item> items) {
        return new Scope(relation, inputs, items, environment, rowtime);
    }

    Scope forSelectList(Environment named, Expr outputRowtime) {
        return new Scope(relation, inputs, aliases, named, outputRowtime);
    }

    /** Tests for one ROWTIME among others, which are all equal. */
    @SuppressWarnings("ReferenceEquality")
    static Predicate<Expr> isSame(Expr rowtime) {
        return expr -> expr == rowtime;
    }

    String description() {
        return inputs.stream().map(Input::description).collect(Collectors.joining(" or "));
    }

    /** What {@code *} or {@code name.*} stands for. */
    List<Relation.Item> expand(SqlIdentifier star) {
        Input input = qualified(star);
        if ((input == null ? 0 : input.qualifierLength(star.names)) != star.names.size() - 1) {
            throw noSuchQualifier(star);
        }
        return (input == null ? relation.columns() : input.items())
                .stream()
                        .map(item -> new Relation.Item(item.name(), item.value(), star))
                        .toList();
    }

    Expr resolve(SqlIdentifier identifier) {
        List<String> names = identifier.names;
        Input input = qualified(identifier);
        int at = input == null ? 0 : input.qualifierLength(names);
        Expr value = input == null
                ? unqualified(identifier)
                : column(input.items(), input.rowtime(), names.get(at), identifier);
        if (value == null && at > 0) {
            // A ROW column may have the name of its stream.
            value = unqualified(identifier);
            at = value != null && value.type().kind() == TypeKind.ROW ? 0 : at;
            value = at == 0 ? value : null;
        }
        if (value == null) {
            throw missing(identifier, input, at);
        }
        for (int i = at + 1; i < names.size(); i++) {
            value = Operators.field(value, names.get(i), identifier.getComponent(i));
        }
        return value;
    }

    private @Nullable Input qualified(SqlIdentifier identifier) {
        int longest = inputs.stream()
                .mapToInt(input -> input.qualifierLength(identifier.names))
                .max()
                .orElse(0);
        List<Input> named = inputs.stream()
                .filter(input -> longest > 0 && input.qualifierLength(identifier.names) == longest)
                .toList();
        if (named.size() > 1) {
            throw SqlException.at(
                    identifier,
                    "two inputs are called " + identifier.names.get(longest - 1)
                            + "; give each a name of its own with AS");
        }
        return named.isEmpty() ? null : named.get(0);
    }

    private @Nullable Expr unqualified(SqlIdentifier identifier) {
        String name = identifier.names.get(0);
        if (inputs.size() > 1) {
            if (name.equalsIgnoreCase(Relation.ROWTIME)) {
                return rowtime;
            }
            requireOneOwner(name, identifier);
        }
        Expr value = column(relation.columns(), rowtime, name, identifier);
        return value == null ? column(aliases, null, name, identifier) : value;
    }

    private void requireOneOwner(String name, SqlIdentifier where) {
        List<String> names = relation.names();
        if (names.stream()
                        .filter(names.contains(name) ? name::equals : name::equalsIgnoreCase)
                        .count()
                > 1) {
            String choices = inputs.stream()
                    .filter(input -> !input.qualifier().isEmpty()
                            && names(input.items()).stream().anyMatch(name::equalsIgnoreCase))
                    .map(input -> input.qualifier().get(input.qualifier().size() - 1) + "." + name)
                    .collect(Collectors.joining(" or "));
            throw SqlException.at(
                    where,
                    name + " is in more than one input; "
                            + (choices.isEmpty() ? "name them with AS" : "write " + choices));
        }
    }

    private @Nullable Expr column(List<Relation.Item> items, @Nullable Expr rowtime, String name, SqlIdentifier where) {
        int index = Names.find(names(items), name, where);
        if (index >= 0) {
            return items.get(index).value();
        }
        if (name.equalsIgnoreCase(ARRIVAL_TIME) && rowtime != null) {
            if (relation.rowtimeColumn() >= 0 || relation.input().tree().anyMatch(step -> step.stateShape() != null)) {
                throw SqlException.at(
                        where,
                        name
                                + " is known only on a stream whose ROWTIME is the time of arrival; select it there, or declare"
                                + " a column of that name");
            }
            return new Expr.Rowtime();
        }
        return name.equalsIgnoreCase(Relation.ROWTIME) ? rowtime : null;
    }

    private static List<String> names(List<Relation.Item> items) {
        return items.stream().map(Relation.Item::name).toList();
    }

    private static String spelling(List<String> names) {
        return String.join(".", names).replace('-', '_');
    }

    private SqlException missing(SqlIdentifier identifier, @Nullable Input input, int at) {
        String name = identifier.names.get(at);
        List<String> known = names(input == null ? relation.columns() : input.items());
        if (at == 0
                && !identifier.isSimple()
                && Spelling.nearest(name, known.stream()).isEmpty()) {
            return noSuchQualifier(identifier);
        }
        return SqlException.at(
                identifier.getComponent(at),
                "no column " + name + " in " + (input == null ? description() : input.description())
                        + Names.hint(name, known, "its columns are"));
    }

    private SqlException noSuchQualifier(SqlIdentifier identifier) {
        String known = inputs.stream()
                .map(Input::qualifier)
                .filter(qualifier -> !qualifier.isEmpty())
                .map(qualifier -> qualifier.get(qualifier.size() - 1))
                .collect(Collectors.joining(" or "));
        return SqlException.at(
                identifier,
                "nothing in FROM is called " + identifier.names.get(0)
                        + (known.isEmpty() ? "; name the subquery with AS" : "; write " + known));
    }
}
