package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.script.Grammar;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.ErrorStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks one FROM clause, and gives each stream, table and view in it its new name. */
final class Sources {
    private static final Set<String> JOIN_WORDS =
            Set.of(",", "JOIN", "NATURAL", "INNER", "LEFT", "RIGHT", "FULL", "OUTER", "CROSS", "LATERAL");
    private static final Set<String> ERROR_STREAMS = Set.of("ERROR_STREAM", "ALL_TRACE");

    private final Text text;
    private final Queries queries;
    private final List<Source> sources = new ArrayList<>();

    /** For SpringQL's joins: the names of the streams, and what follows each ON. */
    final List<Span> names = new ArrayList<>();

    final List<Span> conditions = new ArrayList<>();
    private final List<Span> expressions = new ArrayList<>();

    /** What a table reference is, before its alias is known. */
    private record Table(List<Field> fields, Definition.@Nullable Relation stream, Set<String> used) {
        static Table of(List<Field> fields) {
            return new Table(fields, null, new HashSet<>());
        }
    }

    Sources(Text text, Queries queries) {
        this.text = text;
        this.queries = queries;
    }

    List<Source> read(Span from) {
        join(from);
        Expressions walker = new Expressions(text, queries, Scope.of(sources));
        Stream.concat(conditions.stream(), expressions.stream()).forEach(walker::value);
        return List.copyOf(sources);
    }

    private void join(Span from) {
        int at = 0;
        while (at < from.size()) {
            int end = from.find(at, i -> isJoinWord(from, i));
            Span part = from.sub(at, end);
            int on = part.find(0, i -> part.is(i, "ON") || part.is(i, "USING"));
            if (on > 0) {
                reference(part.sub(0, on));
            }
            if (part.is(on, "ON")) {
                conditions.add(part.from(on + 1));
            } else if (part.is(on, "USING", "(")) {
                usedOnBothSides(part.inside(on + 1));
            }
            at = end + 1;
        }
        if (from.find("NATURAL") < from.size()) {
            sources.forEach(
                    source -> source.fields().forEach(field -> source.used().add(field.name())));
        }
    }

    private static boolean isJoinWord(Span from, int index) {
        boolean isCall = (from.is(index, "LEFT") || from.is(index, "RIGHT")) && from.is(index + 1, "(");
        return JOIN_WORDS.contains(from.keyword(index)) && !from.is(index - 1, ".") && !isCall;
    }

    private void usedOnBothSides(Span columns) {
        for (Source source : sources) {
            Columns side = new Columns(text, Scope.of(List.of(source)));
            columns.split(",").stream().filter(name -> name.isName(0)).forEach(name -> side.reference(name.sub(0, 1)));
        }
    }

    private void reference(Span span) {
        if (span.is(0, "(") && !Queries.isQuery(span.inside(0))) {
            join(span.inside(0));
            return;
        }
        int nameEnd = span.isName(0) ? span.afterName(0) : 0;
        int end = span.is(nameEnd, "(") ? span.after(nameEnd) : nameEnd;
        int aliasAt = end;
        if (span.is(end, "OVER")) {
            aliasAt = span.after(end + 1);
            if (span.is(end + 1, "(")) {
                expressions.add(span.inside(end + 1));
            }
        }
        boolean afterAs = span.is(aliasAt, "AS");
        Span alias = span.from(afterAs ? aliasAt + 1 : aliasAt);
        Token qualifier = alias.isName(0) ? alias.get(0) : end == nameEnd && end > 0 ? span.get(end - 1) : null;
        Table table;
        if (nameEnd == 0) {
            table = Table.of(
                    end == 0 ? List.of() : queries.query(span.inside(0)).fields());
        } else if (end > nameEnd) {
            table = Table.of(new TableFunctions(text, queries, Scope.of(sources)).read(span.sub(0, end)));
        } else {
            names.add(span.sub(0, end));
            table = named(span.sub(0, end), span.sub(end, aliasAt), alias.isName(0));
        }
        if (alias.isName(0)) {
            text.protectAlias(alias.sub(0, 1), afterAs);
        }
        text.workspace().budget.spend(table.fields().size());
        sources.add(new Source(
                qualifier == null ? "" : qualifier.name(),
                qualifier == null ? "" : qualifier.text() + ".",
                alias.is(1, "(") ? renamed(table, alias.inside(1).nameParts()) : table.fields(),
                table.stream(),
                table.used()));
    }

    private static List<Field> renamed(Table table, List<Token> columns) {
        table.fields().forEach(field -> table.used().add(field.name()));
        return Selection.rename(table.fields(), columns);
    }

    private Table named(Span name, Span window, boolean hasAlias) {
        List<Token> parts = name.nameParts();
        Token last = parts.get(parts.size() - 1);
        Optional<List<Field>> own = parts.size() == 1 ? queries.named(last.name()) : Optional.empty();
        if (own.isPresent()) {
            return Table.of(own.get());
        }
        Consumer<String> rename = renamer(name, window, hasAlias);
        PumpConversion pump = text.pump();
        Definition found = pump.find(text.header(), parts);
        if (found instanceof Definition.View view) {
            return inWith(pump.with.view(view), rename);
        }
        if (found instanceof Definition.Relation relation) {
            if (relation.isLocalTable()
                    && !text.workspace().database.rows(relation.header().key()).isEmpty()) {
                return inWith(pump.with.table(relation), rename);
            }
            pump.reads.add(relation.header().key());
            respell(pump, relation.header().key(), parts).ifPresent(rename);
            Set<String> used = relation.cutsText() ? pump.with.cut(relation, rename) : new HashSet<>();
            return new Table(fields(relation), relation, used);
        }
        if (ERROR_STREAMS.contains(last.name().toUpperCase(Locale.ROOT))) {
            return errorStream(last, rename);
        }
        boolean isLookup = (!sources.isEmpty() || queries.isInExpression())
                && window.isEmpty()
                && !last.name().matches(".*_\\d{3}");
        return Table.of(List.of(Field.run(pump.undeclared(text.header(), parts, isLookup && !text.isSpringQl()))));
    }

    private static Table inWith(WithList.Named entry, Consumer<String> rename) {
        rename.accept(entry.sql());
        return Table.of(entry.fields());
    }

    private Table errorStream(Token name, Consumer<String> rename) {
        if (!name.name().equalsIgnoreCase("error_stream")) {
            text.notes()
                    .warn(
                            name.place(),
                            "ALL_TRACE now has only the bad rows of error_stream, with NULL for what that lacks");
            return inWith(text.pump().with.trace(name.place()), rename);
        }
        return Table.of(ErrorStream.COLUMNS.stream()
                .map(column -> Field.of(column.name(), Value.of(column.type())))
                .toList());
    }

    /** The old name stays as an alias if columns are qualified with it. */
    private Consumer<String> renamer(Span name, Span window, boolean hasAlias) {
        Token old = name.get(name.size() - 1);
        return sql -> {
            boolean needsAlias = !hasAlias && !endsWith(sql, old);
            String alias = needsAlias ? " AS " + aliasText(old) : "";
            text.replace(name, window.isEmpty() ? sql + alias : sql);
            if (!window.isEmpty()) {
                text.replace(window, window.compact() + alias);
            }
        };
    }

    private String aliasText(Token old) {
        return old.kind() == Token.Kind.WORD && text.grammar().isReserved(old.name())
                ? Token.quote(old.value())
                : old.text();
    }

    private static boolean endsWith(String sql, Token name) {
        return Stream.of(name.value(), Token.quote(name.value()))
                .map(spelling -> "." + spelling.toUpperCase(Locale.ROOT))
                .anyMatch(("." + sql.toUpperCase(Locale.ROOT))::endsWith);
    }

    static List<Field> fields(Definition.Relation relation) {
        return relation.columns().entries().stream()
                .map(column -> Field.of(column.name(), Value.of(column.type())))
                .toList();
    }

    /** A stream's name in the pump's SQL, unless Pumphouse finds it under the one that was typed. */
    static Optional<String> respell(PumpConversion pump, Key stream, List<Token> typed) {
        QualifiedName address = pump.workspace.addresses.stream(stream);
        List<String> folded =
                typed.stream().map(part -> Addresses.fold(part.value())).toList();
        boolean found = folded.equals(List.of(address.namespace(), address.name()))
                || (folded.equals(List.of(address.name()))
                        && address.namespace().equals(pump.namespace));
        return found ? Optional.empty() : Optional.of(spell(pump, stream));
    }

    static String spell(PumpConversion pump, Key stream) {
        QualifiedName address = pump.workspace.addresses.stream(stream);
        Grammar grammar = pump.workspace.grammar;
        String name = spell(address.name());
        return (address.namespace().equals(pump.namespace) ? "" : spell(address.namespace()) + ".")
                + (grammar.isReserved(name.toUpperCase(Locale.ROOT)) ? Token.quote(name) : name);
    }

    static String spell(String resourceName) {
        String name = resourceName.replace('-', '_');
        return Character.isDigit(name.charAt(0)) ? Token.quote(name) : name;
    }
}
