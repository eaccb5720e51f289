package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the items of a SELECT. */
final class SelectList {
    private final Text text;
    private final Scope scope;
    private final Expressions expressions;

    SelectList(Text text, Queries queries, Scope scope) {
        this.text = text;
        this.scope = scope;
        this.expressions = new Expressions(text, queries, scope);
    }

    List<Selection.Item> read(Span list) {
        List<Selection.Item> items = new ArrayList<>();
        int width = 0;
        for (Span entry : list.split(",")) {
            Selection.Item item = entry.is(entry.size() - 1, "*") ? star(entry) : item(entry, items.size());
            items.add(item);
            width += item.fields().size();
            if (width > Limits.COLUMNS) {
                throw new ScriptError(entry.place(), "the SELECT gives over " + Limits.COLUMNS + " columns");
            }
        }
        if (list.is(list.size() - 1, ",")) {
            text.replace(list.from(list.size() - 1), "");
        }
        text.workspace().budget.spendOnItems(width);
        separateTwins(items);
        return items;
    }

    private Selection.Item item(Span whole, int place) {
        int last = whole.size() - 1;
        boolean afterAs = last > 1 && whole.is(last - 1, "AS") && whole.isName(last);
        Span expression = whole.sub(0, afterAs ? last - 1 : hasBareAlias(whole) ? last : whole.size());
        Value value = expressions.value(expression);
        boolean isColumn = expression.isName(0) && expression.afterName(0) == expression.size();
        String name =
                expression.size() < whole.size() || isColumn ? whole.get(last).name() : "EXPR$" + place;
        Field field = Field.of(name, value);
        if (expression.size() < whole.size()) {
            text.protectAlias(whole.from(last), afterAs);
            if (field.isRowtime()) {
                text.pump().promote(expression, value);
            }
        } else if (isColumn && text.of(expression).endsWith(Field.ROWTIME) && !field.isRowtime()) {
            // A column that now reads ROWTIME keeps its own name.
            text.wrap(expression, "", " AS " + whole.get(last).text());
        }
        return new Selection.Item(whole, expression, List.of(field), List.of());
    }

    /** A name straight after an operand, unless it is a word that ends one. */
    private static boolean hasBareAlias(Span item) {
        int last = item.size() - 1;
        if (last == 0 || !item.isName(last) || Keywords.endsOperand(item, last)) {
            return false;
        }
        if (item.isKind(last - 1, Token.Kind.SYMBOL)) {
            return item.is(last - 1, ")");
        }
        return !Keywords.isOperator(item, last - 1) || Keywords.endsOperand(item, last - 1);
    }

    private Selection.Item star(Span star) {
        List<Token> qualifier = star.nameParts();
        List<Source> sources = qualifier.isEmpty()
                ? scope.sources()
                : scope.source(qualifier.get(qualifier.size() - 1).name()).stream()
                        .toList();
        List<Field> fields = new ArrayList<>();
        List<String> spellings = new ArrayList<>();
        boolean hides = false;
        for (Source source : sources) {
            for (Field field : source.fields()) {
                if (source.hidesFromStar(field)) {
                    hides = true;
                    continue;
                }
                fields.add(field);
                source.used().add(field.name());
                String name = field.isRun() ? "*" : text.grammar().spell(field.name());
                spellings.add((scope.sources().size() > 1 ? source.qualifier() : "") + name);
            }
        }
        if (sources.isEmpty()) {
            return new Selection.Item(star, star, List.of(Field.run(null)), List.of("*"));
        }
        if (hides) {
            text.replace(star, String.join(", ", spellings));
        } else if (qualifier.size() > 1) {
            text.replace(star, sources.get(0).qualifier() + "*");
        }
        return new Selection.Item(star, star, fields, spellings);
    }

    /** Pumphouse keeps an alias's case, which would merge {@code price} with a {@code "price"} beside it. */
    private void separateTwins(List<Selection.Item> items) {
        Map<String, Set<String>> spellings = Selection.fields(items).stream()
                .collect(Collectors.groupingBy(
                        field -> field.name().toUpperCase(Locale.ROOT),
                        Collectors.mapping(Field::name, Collectors.toSet())));
        for (Selection.Item item : items) {
            Span alias = item.whole().from(item.whole().size() - 1);
            if (item.hasAlias()
                    && spellings.getOrDefault(alias.keyword(0), Set.of()).size() > 1) {
                text.replace(alias, Token.quote(alias.keyword(0)));
            }
        }
    }
}
