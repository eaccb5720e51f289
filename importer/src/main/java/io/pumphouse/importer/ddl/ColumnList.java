package io.pumphouse.importer.ddl;

import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Edits;
import io.pumphouse.importer.script.Grammar;
import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a stream or table, or the parameters of a function. */
public record ColumnList(Span whole, List<Entry> entries, Dialect dialect) {
    private static final Set<String> AFTER_TYPE =
            Set.of("NOT", "NULL", "ROWTIME", "PRIMARY", "UNIQUE", "DEFAULT", "COLLATE", "DESCRIPTION", "GENERATED");
    private static final Set<String> TABLE_CONSTRAINTS = Set.of("CONSTRAINT", "PRIMARY", "UNIQUE");
    private static final Map<String, String> SPRINGQL_TYPES = Map.of(
            "TEXT", "VARCHAR",
            "BLOB", "VARBINARY",
            "FLOAT", "REAL",
            "TIMESTAMP", "TIMESTAMP(9)",
            "UNSIGNED SMALLINT", "INTEGER",
            "UNSIGNED INTEGER", "BIGINT",
            "UNSIGNED BIGINT", "DECIMAL(20,0)");

    /**
     * One column.
     *
     * @param typeText its type in Pumphouse's words
     * @param type null if Pumphouse has no such type
     */
    public record Entry(
            Span whole,
            Span typeSpan,
            String typeText,
            @Nullable SqlType type) {
        public String name() {
            return whole.get(0).name();
        }

        Span constraints() {
            return whole.from(1 + typeSpan.size());
        }

        /** SpringQL marks the column that is the row's time. */
        boolean isRowtime() {
            return constraints().find("ROWTIME") < constraints().size();
        }

        /** Whether it is text of a limited length, to which the old systems cut longer values. */
        public boolean isBoundedText() {
            return type != null && type.kind().isText() && type.precision() != SqlType.UNBOUNDED;
        }
    }

    static ColumnList read(Span list, Dialect dialect, Grammar grammar) {
        List<Entry> entries = new ArrayList<>();
        for (Span column : list.split(",")) {
            if (TABLE_CONSTRAINTS.contains(column.keyword(0))) {
                continue;
            }
            if (!column.isName(0) || !column.isKind(1, Token.Kind.WORD)) {
                throw new ScriptError(column.place(), "expected a column's name and then its type here");
            }
            Span type = column.sub(
                    1, column.find(2, i -> AFTER_TYPE.contains(column.keyword(i)) || column.is(i, "CHARACTER", "SET")));
            String text = dialect == Dialect.SPRINGQL
                    ? SPRINGQL_TYPES.getOrDefault(type.compact().toUpperCase(Locale.ROOT), type.compact())
                    : type.compact();
            entries.add(new Entry(column, type, text, grammar.type(text)));
        }
        if (entries.size() > Limits.COLUMNS) {
            throw new ScriptError(list.place(), "there are over " + Limits.COLUMNS + " columns");
        }
        return new ColumnList(list, entries, dialect);
    }

    public Optional<Entry> rowtime() {
        return entries.stream().filter(Entry::isRowtime).findFirst();
    }

    /** The exact name wins over one in another case. */
    public Optional<Entry> find(String name) {
        return entries.stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .or(() -> entries.stream()
                        .filter(entry -> entry.name().equalsIgnoreCase(name))
                        .findFirst());
    }

    /**
     * As {@code spec.columns}. Names are folded as the old system did, since they name the fields of the output.
     *
     * @param unbounded leaves out the lengths of text columns
     */
    public String text(boolean unbounded, SecretMask mask, Notes notes) {
        Edits edits = new Edits(whole, "", mask);
        for (Entry entry : entries) {
            if (dialect != Dialect.SPRINGQL && entry.whole().isKind(0, Token.Kind.WORD)) {
                edits.replace(entry.whole().sub(0, 1), entry.name());
            }
            edits.replace(entry.typeSpan(), unbounded && entry.isBoundedText() ? "VARCHAR" : entry.typeText());
            Span constraints = entry.constraints();
            edits.replace(constraints, constraints.find("NOT", "NULL") < constraints.size() ? "NOT NULL" : "");
            if (constraints.find(0, i -> !Set.of("NOT", "NULL", "ROWTIME").contains(constraints.keyword(i)))
                    < constraints.size()) {
                notes.warn(constraints.place(), "column " + entry.name() + " keeps only its type and NOT NULL");
            }
        }
        for (Span constraint : whole.split(",")) {
            if (TABLE_CONSTRAINTS.contains(constraint.keyword(0))) {
                notes.warn(constraint.place(), "the constraint is dropped, since a stream has none");
            }
        }
        Token last = entries.get(entries.size() - 1).whole().get(0);
        int start = whole.tokens().indexOf(entries.get(0).whole().get(0));
        int end = whole.find(whole.tokens().indexOf(last), i -> whole.is(i, ","));
        return edits.gap(whole.get(start)).stripLeading() + edits.text(whole.sub(start, end));
    }
}
