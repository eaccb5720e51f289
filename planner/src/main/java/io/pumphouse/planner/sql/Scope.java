package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.planner.api.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * The names that a SELECT's expressions may use.
 *
 * @param qualifier the alias of the FROM clause, or else its name as typed; empty for a subquery that has none
 * @param description what messages call it
 * @param aliases select items, which GROUP BY and HAVING may name where no column has the name
 */
record Scope(Relation relation, List<String> qualifier, String description, List<Relation.Item> aliases) {
    private static final Pattern CONTEXT_VALUE =
            Pattern.compile("(?i)CURRENT_(ROW_TIMESTAMP|TIMESTAMP|DATE|TIME|PATH|USER)|LOCALTIME(STAMP)?|SYSTEM_USER");

    Scope withAliases(List<Relation.Item> items) {
        return new Scope(relation, qualifier, description, items);
    }

    /** What {@code *} or {@code name.*} stands for. */
    List<Relation.Item> expand(SqlIdentifier star) {
        if (qualifierLength(star.names) != star.names.size() - 1) {
            throw noSuchQualifier(star);
        }
        return relation.items().stream()
                .map(item -> new Relation.Item(item.name(), item.value(), star))
                .toList();
    }

    Expr resolve(SqlIdentifier identifier) {
        List<String> names = identifier.names;
        int at = qualifierLength(names);
        Expr value = column(names.get(at), identifier);
        if (value == null && at > 0) {
            // A ROW column may have the name of its stream.
            value = column(names.get(0), identifier);
            at = value != null && value.type().kind() == TypeKind.ROW ? 0 : at;
            value = at == 0 ? value : null;
        }
        if (value == null) {
            throw missing(identifier, at);
        }
        for (int i = at + 1; i < names.size(); i++) {
            value = Operators.field(value, names.get(i), identifier.getComponent(i));
        }
        return value;
    }

    private @Nullable Expr column(String name, SqlIdentifier where) {
        int index = Names.find(relation.names(), name, where);
        if (index >= 0) {
            return relation.items().get(index).value();
        }
        if (name.equalsIgnoreCase(Relation.ROWTIME)) {
            return new Expr.Rowtime();
        }
        int alias = Names.find(aliases.stream().map(Relation.Item::name).toList(), name, where);
        return alias < 0 ? null : aliases.get(alias).value();
    }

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

    private static String spelling(List<String> names) {
        return String.join(".", names).replace('-', '_');
    }

    private SqlException missing(SqlIdentifier identifier, int at) {
        String name = identifier.names.get(at);
        if (CONTEXT_VALUE.matcher(name).matches()) {
            return SqlException.at(identifier, name + " is not supported; ROWTIME is the time of the row");
        }
        if (at == 0
                && !identifier.isSimple()
                && Spelling.nearest(name, relation.names().stream()).isEmpty()) {
            return noSuchQualifier(identifier);
        }
        return SqlException.at(
                identifier.getComponent(at),
                "no column " + name + " in " + description + Names.hint(name, relation.names(), "its columns are"));
    }

    private SqlException noSuchQualifier(SqlIdentifier identifier) {
        return SqlException.at(
                identifier,
                "nothing in FROM is called " + identifier.names.get(0)
                        + (qualifier.isEmpty()
                                ? "; name the subquery with AS"
                                : "; write " + qualifier.get(qualifier.size() - 1)));
    }
}
