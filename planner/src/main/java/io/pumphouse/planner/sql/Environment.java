package io.pumphouse.planner.sql;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;

/** The queries that WITH has named and the windows that WINDOW has, which subqueries inherit. Names are in upper case. */
record Environment(Map<String, Definition> queries, Map<String, SqlWindow> windows) {
    static final Environment EMPTY = new Environment(Map.of(), Map.of());

    /** A query of WITH, and the names that it sees. */
    record Definition(Syntax.NamedQuery named, Environment environment) {}

    Environment withQuery(Syntax.NamedQuery named) {
        Map<String, Definition> more = new HashMap<>(queries);
        more.put(key(named.name()), new Definition(named, this));
        return new Environment(more, windows);
    }

    Environment withWindows(List<Syntax.NamedWindow> declared) {
        Environment more = new Environment(queries, new HashMap<>(windows));
        Set<String> seen = new HashSet<>();
        for (Syntax.NamedWindow named : declared) {
            if (!seen.add(key(named.name()))) {
                throw SqlException.at(named.name(), "two windows are called " + named.name() + "; rename one");
            }
            more.windows.put(key(named.name()), more.window(named.window()));
        }
        return more;
    }

    Optional<Definition> query(SqlIdentifier name) {
        return name.isSimple() ? Optional.ofNullable(queries.get(key(name))) : Optional.empty();
    }

    /** What follows OVER, with whatever it takes from a named window filled in. */
    SqlWindow window(SqlNode nameOrSpecification) {
        if (nameOrSpecification instanceof SqlIdentifier name) {
            SqlWindow window = windows.get(key(name));
            if (window == null) {
                throw SqlException.at(name, "no window " + name + "; define it with WINDOW " + name + " AS (...)");
            }
            return window;
        }
        SqlWindow own = (SqlWindow) nameOrSpecification;
        SqlIdentifier baseName = own.getRefName();
        if (baseName == null) {
            return own;
        }
        SqlWindow base = window(baseName);
        SqlWindow framed = own.getLowerBound() == null ? base : own;
        return SqlWindow.create(
                null,
                null,
                (own.getPartitionList().isEmpty() ? base : own).getPartitionList(),
                (own.getOrderList().isEmpty() ? base : own).getOrderList(),
                SqlLiteral.createBoolean(framed.isRows(), framed.getParserPosition()),
                framed.getLowerBound(),
                framed.getUpperBound(),
                null,
                framed.getExclude(),
                own.getParserPosition());
    }

    private static String key(SqlIdentifier name) {
        return name.getSimple().toUpperCase(Locale.ROOT);
    }
}
