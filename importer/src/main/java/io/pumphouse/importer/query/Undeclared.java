package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.ColumnList;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A stream or table that pumps use and no script creates, such as a Kinesis application's input. */
public final class Undeclared {
    private final Key key;
    private final Place place;
    private final Dialect dialect;
    private final boolean isTable;
    private final @Nullable Token server;
    private final Map<String, Guess> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> order = new LinkedHashSet<>();
    private boolean ordered;
    private boolean measured;

    /**
     * Starts with no columns.
     *
     * @param server the database of a table that was named as {@code server.schema.table}
     */
    Undeclared(Key key, Place place, Dialect dialect, boolean isTable, @Nullable Token server) {
        this.key = key;
        this.place = place;
        this.dialect = dialect;
        this.isTable = isTable;
        this.server = server;
    }

    public Key key() {
        return key;
    }

    public Place place() {
        return place;
    }

    public Dialect dialect() {
        return dialect;
    }

    boolean has(String column) {
        return columns.containsKey(column);
    }

    Guess column(String name) {
        if (!has(name) && columns.size() < Limits.COLUMNS) {
            columns.put(name, new Guess());
            order.add(name);
        }
        return columns.getOrDefault(name, new Guess());
    }

    /** A {@code *} that fills these columns shows the order of its own. */
    void fills(List<ColumnList.Entry> targets) {
        if (ordered) {
            return;
        }
        ordered = true;
        Set<String> listed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> others = List.copyOf(order);
        order.clear();
        for (ColumnList.Entry target : targets) {
            if (listed.add(target.name())) {
                order.add(target.name());
                column(target.name())
                        .suggest(Objects.requireNonNullElse(target.type(), SqlType.VARCHAR), Guess.Evidence.FILLS);
            }
        }
        others.stream().filter(name -> !listed.contains(name)).forEach(order::add);
    }

    /** All its numbers make a point, also those that the script never names. */
    void measure() {
        measured = true;
    }

    /** The statement to add, a line at a time. */
    public List<String> declaration() {
        if (measured) {
            columns.values().forEach(Guess::measure);
            if (columns.values().stream()
                    .noneMatch(column -> Value.of(column.type()).isNumber())) {
                column("MEASURE").suggest(SqlType.DOUBLE, Guess.Evidence.NEEDS);
            }
        }
        if (order.isEmpty()) {
            column("DATA");
        }
        String kind = isTable ? "FOREIGN TABLE" : "STREAM";
        String schema = key.schema().isEmpty() ? "" : Token.quote(key.schema()) + ".";
        List<String> lines = new ArrayList<>(List.of("CREATE " + kind + " " + schema + Token.quote(key.name()) + " ("));
        for (String name : order) {
            String comma = lines.size() < order.size() ? "," : "";
            lines.add("    " + Token.quote(name) + " " + column(name).type() + comma);
        }
        lines.add(")" + source() + ";");
        return lines;
    }

    private String source() {
        if (server != null) {
            return " SERVER " + server.text() + " OPTIONS (SCHEMA_NAME " + literal(key.schema()) + ", TABLE_NAME "
                    + literal(key.name()) + ")";
        }
        return isTable ? " SERVER FILE_SERVER OPTIONS (PARSER 'CSV', DIRECTORY " + literal(key.name()) + ")" : "";
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
