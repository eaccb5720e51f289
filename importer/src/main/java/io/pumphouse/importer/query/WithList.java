package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.ColumnList;
import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.ddl.Header;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The WITH clause that a pump gains: the views and local tables that it reads, each after those that it needs. */
final class WithList {
    private static final String INDENT = "  ";

    private final PumpConversion pump;
    private final Map<Key, Named> named = new HashMap<>();
    private final Map<Key, Cut> cuts = new LinkedHashMap<>();
    private final Set<Key> unfinished = new HashSet<>();
    private final Set<String> names = new HashSet<>();
    private final List<Entry> entries = new ArrayList<>();

    /** An entry's name as SQL, and its columns. */
    record Named(String sql, List<Field> fields) {}

    /** Its query is written out last, when every name in it is settled. */
    private record Entry(List<String> comments, String head, Place place, Supplier<String> query) {}

    /** A source whose parser cut text, with what the pump reads of it and the ways to redirect each mention. */
    private record Cut(Definition.Relation stream, Set<String> used, List<Consumer<String>> renames) {}

    WithList(PumpConversion pump) {
        this.pump = pump;
    }

    /** Keeps a name that the pump's own SQL gives to a query. */
    void reserve(String name) {
        names.add(Addresses.fold(name));
    }

    Named view(Definition.View view) {
        Header header = view.header();
        if (named.containsKey(header.key())) {
            return named.get(header.key());
        }
        if (!unfinished.add(header.key())) {
            throw new ScriptError(header.place(), "view " + header.key() + " reads itself");
        }
        Text text = Text.of(pump, header, view.query(), INDENT);
        List<Field> fields = new Queries(text).query(view.query()).fields();
        Span columns = view.columns();
        String list = "";
        if (columns != null) {
            fields = Selection.rename(fields, columns.nameParts());
            list = columnList(columns.nameParts().stream().map(Token::name));
        }
        return add(header, list, fields, view.query().place(), () -> text.of(view.query()));
    }

    Named table(Definition.Relation table) {
        Header header = table.header();
        if (named.containsKey(header.key())) {
            return named.get(header.key());
        }
        List<ColumnList.Entry> columns = table.columns().entries();
        List<String> rows = new ArrayList<>();
        for (Span row : pump.workspace.database.rows(header.key())) {
            List<Span> values = row.is(0, "(") ? row.inside(0).split(",") : List.of(row);
            if (values.size() != columns.size()) {
                throw new ScriptError(row.place(), "expected a value for each column of " + header.key() + " here");
            }
            rows.add(IntStream.range(0, values.size())
                    .mapToObj(i -> typed(values.get(i), columns.get(i)))
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        String values = "VALUES " + String.join(",\n" + INDENT + "       ", rows);
        pump.workspace.budget.spend(values.length());
        String list = columnList(columns.stream().map(ColumnList.Entry::name));
        return add(header, list, Sources.fields(table), header.place(), () -> values);
    }

    /** Stands for SQLstream's ALL_TRACE. */
    Named trace(Place place) {
        return named.computeIfAbsent(new Key("SYS_BOOT.MGMT", "ALL_TRACE"), key -> {
            String name = freeName(key.name());
            entries.add(new Entry(List.of(), name, place, () -> TraceColumns.query(INDENT)));
            return new Named(name, TraceColumns.fields());
        });
    }

    private static String typed(Span value, ColumnList.Entry column) {
        boolean asItIs =
                value.isKind(0, Token.Kind.STRING) && Value.of(column.type()).is(TypeKind::isText);
        return asItIs ? value.compact() : "CAST(" + value.compact() + " AS " + column.typeText() + ")";
    }

    private String columnList(Stream<String> columns) {
        return columns.map(pump.workspace.grammar::spell).collect(Collectors.joining(", ", " (", ")"));
    }

    private Named add(Header header, String columns, List<Field> fields, Place place, Supplier<String> query) {
        String name = freeName(header.name().value());
        String sql = name.equals(header.name().text()) && !isReserved(name) ? name : Token.quote(name);
        List<String> comments = Stream.concat(
                        header.comments().stream(), header.description().lines().map(line -> " " + line))
                .toList();
        entries.add(new Entry(comments, sql + columns, place, query));
        named.put(header.key(), new Named(sql, fields));
        pump.workspace.markRead(header.key());
        return new Named(sql, fields);
    }

    private boolean isReserved(String name) {
        return pump.workspace.grammar.isReserved(name.toUpperCase(Locale.ROOT));
    }

    private String freeName(String wanted) {
        String name = wanted;
        for (int count = 2;
                pump.workspace.addresses.isStream(pump.namespace, name) || !names.add(Addresses.fold(name));
                count++) {
            name = wanted + "_" + count;
        }
        return name;
    }

    /** Registers a mention of a source whose parser cut text, and gives the set in which to note the columns read. */
    Set<String> cut(Definition.Relation stream, Consumer<String> rename) {
        Cut cut = cuts.computeIfAbsent(
                stream.header().key(), unused -> new Cut(stream, new HashSet<>(), new ArrayList<>()));
        cut.renames().add(rename);
        return cut.used();
    }

    /** Call it once, when the pump's own query has been read. It gives nothing if there are no entries. */
    SqlLines finish() {
        cuts.values().forEach(this::addCut);
        SqlLines lines = new SqlLines();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            lines.add(i == 0 ? "WITH\n" : ",\n", entry.place());
            entry.comments()
                    .forEach(comment -> lines.add(
                            ("--" + pump.workspace.mask.apply(comment)).stripTrailing() + "\n", entry.place()));
            lines.add(entry.head() + " AS (\n" + INDENT, entry.place());
            lines.add(entry.query().get() + "\n)", entry.place());
        }
        return lines;
    }

    private void addCut(Cut cut) {
        List<ColumnList.Entry> used = cut.stream().columns().entries().stream()
                .filter(column -> cut.used().contains(column.name()))
                .toList();
        if (used.stream().noneMatch(ColumnList.Entry::isBoundedText)) {
            return;
        }
        Header header = cut.stream().header();
        String name = Sources.spell(
                freeName(pump.workspace.addresses.stream(header.key()).name() + "_cut"));
        String query = "SELECT STREAM\n" + INDENT + INDENT
                + used.stream().map(this::cutColumn).collect(Collectors.joining(",\n" + INDENT + INDENT))
                + "\n" + INDENT + "FROM " + Sources.spell(pump, header.key());
        entries.add(
                0, new Entry(List.of(" The old parser cut text to these lengths."), name, header.place(), () -> query));
        cut.renames().forEach(rename -> rename.accept(name));
    }

    private String cutColumn(ColumnList.Entry column) {
        String name = pump.workspace.grammar.spell(column.name());
        return column.isBoundedText() ? "CAST(" + name + " AS " + column.type() + ") AS " + name : name;
    }
}
