package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Cursor;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Walks a query, clause by clause. */
final class Queries {
    private static final Set<String> SET_OPERATORS = Set.of("UNION", "EXCEPT", "INTERSECT");

    private final Text text;

    /** The queries that this SQL's own WITH names. */
    private final Map<String, List<Field>> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private int expressionsAround;

    Queries(Text text) {
        this.text = text;
    }

    static boolean isQuery(Span span) {
        int first = 0;
        while (span.is(first, "(")) {
            first++;
        }
        boolean starts = Set.of("SELECT", "WITH", "VALUES").contains(span.keyword(first));
        return starts && (first == 0 || span.after(0) == span.size() || continues(span, span.after(0)));
    }

    private static boolean continues(Span span, int index) {
        return SET_OPERATORS.contains(span.keyword(index)) || span.is(index, "ORDER");
    }

    Optional<List<Field>> named(String name) {
        return Optional.ofNullable(named.get(name));
    }

    Selection query(Span span) {
        return text.pump().within(span, () -> {
            Span body = span.is(0, "WITH") ? afterWith(span) : span;
            List<List<Selection.Item>> branches = new ArrayList<>();
            List<Span> parts = body.split(SET_OPERATORS.toArray(String[]::new));
            for (Span part : parts) {
                Span branch = part.is(0, "ALL") || part.is(0, "DISTINCT") ? part.from(1) : part;
                if (branch.is(0, "(")) {
                    branches.addAll(query(branch.inside(0)).branches());
                } else if (branch.is(0, "SELECT")) {
                    branches.add(select(branch));
                }
            }
            if (parts.size() > 1) {
                text.notes().warn(span.place(), "UNION ALL now passes rows on as they come, not in ROWTIME order");
            }
            return new Selection(branches);
        });
    }

    /** A query within an expression, as after IN or EXISTS. */
    Selection operand(Span span) {
        expressionsAround++;
        Selection selection = query(span);
        expressionsAround--;
        return selection;
    }

    /** Such a query can read only tables. */
    boolean isInExpression() {
        return expressionsAround > 0;
    }

    private Span afterWith(Span span) {
        Cursor in = new Cursor(span.from(1));
        do {
            Token name = in.name("the name of a query").get(0);
            text.pump().with.reserve(name.name());
            Span columns = in.sees("(") ? in.brackets("its columns") : null;
            in.expect("AS");
            List<Field> fields = query(in.brackets("a query")).fields();
            named.put(name.name(), columns == null ? fields : Selection.rename(fields, columns.nameParts()));
        } while (in.accept(","));
        return in.rest();
    }

    private List<Selection.Item> select(Span span) {
        int start = 1;
        while (Set.of("STREAM", "DISTINCT", "ALL").contains(span.keyword(start))) {
            start++;
        }
        int from = span.find(start, i -> isFrom(span, i));
        int end = span.find(from, i -> startsClause(span, i));
        Span tables = span.sub(from + 1, end);
        Span clauses = span.from(end);

        Sources sources = new Sources(text, this);
        Scope scope = new Scope(sources.read(tables), List.of(), Map.of(), SpringWindow.tumbles(span, clauses));
        List<Selection.Item> items = new SelectList(text, this, scope).read(span.sub(start, from));

        List<Field> aliases =
                Selection.fields(items.stream().filter(Selection.Item::hasAlias).toList());
        Expressions later = new Expressions(text, this, new Scope(scope.sources(), aliases, Map.of(), scope.tumbles()));
        int window = SpringWindow.start(clauses);
        for (int at = 0; at < window; ) {
            int next = clauses.find(at + 1, i -> startsClause(clauses, i));
            clause(clauses.sub(at, next), later);
            at = next;
        }
        if (window < clauses.size()) {
            new SpringWindow(text, clauses, window).rewrite(span, scope, items, sources);
        }
        return items;
    }

    private void clause(Span clause, Expressions expressions) {
        if (clause.is(0, "WINDOW")) {
            for (Span window : clause.from(1).split(",")) {
                text.protect(window.sub(0, 1));
                expressions.value(window.from(2));
            }
        } else if (clause.is(0, "WINDOWED")) {
            expressions.value(clause.from(3));
        } else if (clause.is(1, "BY")) {
            expressions.value(clause.from(2));
        } else {
            expressions.value(clause.from(1)).suggest(SqlType.BOOLEAN, Guess.Evidence.SUITS);
        }
    }

    /** FROM is also part of IS DISTINCT FROM, and of NTH_VALUE(...) FROM LAST OVER. */
    private static boolean isFrom(Span span, int index) {
        return span.is(index, "FROM") && !span.is(index - 1, "DISTINCT") && !Calls.isFromEnd(span, index);
    }

    private static boolean startsClause(Span span, int index) {
        return !span.is(index - 1, ".")
                && switch (span.keyword(index)) {
                    case "WHERE", "HAVING" -> true;
                    case "WINDOW" -> !span.is(index - 1, "FIXED") && !span.is(index - 1, "SLIDING");
                    case "GROUP", "ORDER", "WINDOWED" -> span.is(index + 1, "BY");
                    case "FIXED", "SLIDING" -> span.is(index + 1, "WINDOW");
                    case "LIMIT" -> span.isKind(index + 1, Token.Kind.NUMBER);
                    default -> false;
                };
    }
}
