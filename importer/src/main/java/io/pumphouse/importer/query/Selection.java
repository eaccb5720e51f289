package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.List;
import java.util.stream.IntStream;

/** What a query selects: the items of each SELECT of a UNION. */
record Selection(List<List<Item>> branches) {
    /**
     * One entry of a select list.
     *
     * @param expression without its alias
     * @param fields one, unless it is a {@code *}
     * @param spellings for a {@code *}, the SQL of each field; otherwise empty
     */
    record Item(Span whole, Span expression, List<Field> fields, List<String> spellings) {
        boolean isStar() {
            return whole.is(whole.size() - 1, "*");
        }

        boolean hasAlias() {
            return whole.size() > expression.size();
        }
    }

    static List<Field> fields(List<Item> items) {
        return items.stream().flatMap(item -> item.fields().stream()).toList();
    }

    /** As a reader of the query sees them. An item named ROWTIME is the row's time, and no column. */
    List<Field> fields() {
        List<List<Field>> all = branches.stream()
                .map(items -> fields(items).stream()
                        .filter(field -> !field.isRowtime())
                        .toList())
                .toList();
        if (all.isEmpty()) {
            return List.of(Field.run(null));
        }
        List<Field> first = all.get(0);
        if (all.stream().anyMatch(fields -> fields.size() != first.size())) {
            return first;
        }
        return IntStream.range(0, first.size())
                .mapToObj(i -> new Field(
                        first.get(i).name(),
                        Value.common(all.stream()
                                .map(fields -> fields.get(i).value())
                                .toList()),
                        first.get(i).owner()))
                .toList();
    }

    /** Under the names of a list such as that of {@code AS t (a, b)}. */
    static List<Field> rename(List<Field> fields, List<Token> names) {
        boolean aligned = fields.size() == names.size() && fields.stream().noneMatch(Field::isRun);
        return IntStream.range(0, names.size())
                .mapToObj(i ->
                        Field.of(names.get(i).name(), aligned ? fields.get(i).value() : Value.UNKNOWN))
                .toList();
    }
}
