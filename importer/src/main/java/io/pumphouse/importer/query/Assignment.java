package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.ColumnList;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.Span;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Pairs the items of a SELECT with the columns that they fill, and cuts the text that the old INSERT cut. */
final class Assignment {
    private static final int LONGEST_LINE = 80;

    private final Text text;

    /** The column that each value fills; empty for ROWTIME, or for one that the stream lacks. */
    private final List<Optional<ColumnList.Entry>> targets;

    Assignment(Text text, List<Optional<ColumnList.Entry>> targets) {
        this.text = text;
        this.targets = targets;
    }

    void assign(List<Selection.Item> all, Place place) {
        List<Selection.Item> items = withoutRowtime(all);
        List<Field> fields = Selection.fields(items);
        List<Field> runs = fields.stream().filter(Field::isRun).toList();
        int spare = targets.size() - fields.size();
        if (runs.size() > 1 || spare < 0 || (runs.isEmpty() && spare > 0)) {
            if (targets.stream().flatMap(Optional::stream).anyMatch(ColumnList.Entry::isBoundedText)) {
                text.notes().warn(place, "values could not be paired with columns, so long text is a bad row, not cut");
            }
            return;
        }
        int at = 0;
        for (Selection.Item item : items) {
            List<String> spellings = new ArrayList<>(item.spellings());
            for (int i = 0; i < item.fields().size(); i++) {
                Field field = item.fields().get(i);
                if (field.isRun()) {
                    fillFromRun(field, targets.subList(at, at + spare + 1));
                    at += spare;
                } else if (!item.isStar()) {
                    fill(item.expression(), field.value(), targets.get(at));
                } else {
                    String column = spellings.get(i);
                    spellings.set(
                            i,
                            cutType(field.value(), targets.get(at))
                                    .map(type -> "CAST(" + column + " AS " + type + ")")
                                    .orElse(column));
                }
                at++;
            }
            if (!spellings.equals(item.spellings()) && item.fields().stream().noneMatch(Field::isRun)) {
                String line = String.join(", ", spellings);
                text.replace(item.whole(), line.length() <= LONGEST_LINE ? line : String.join(",\n    ", spellings));
            }
        }
    }

    /** An item named ROWTIME fills a column only if the counts need it to. */
    private List<Selection.Item> withoutRowtime(List<Selection.Item> items) {
        List<Field> fields = Selection.fields(items);
        boolean open = fields.stream().anyMatch(Field::isRun);
        List<Selection.Item> kept = new ArrayList<>(items);
        items.stream()
                .filter(item -> !item.isStar() && item.fields().get(0).isRowtime())
                .filter(item -> open ? item.hasAlias() : fields.size() == targets.size() + 1)
                .findFirst()
                .ifPresent(kept::remove);
        return kept;
    }

    private static void fillFromRun(Field run, List<Optional<ColumnList.Entry>> columns) {
        Undeclared owner = run.owner();
        if (owner != null) {
            owner.fills(columns.stream().flatMap(Optional::stream).toList());
        }
    }

    void fill(Span expression, Value value, Optional<ColumnList.Entry> column) {
        cutType(value, column).ifPresent(type -> text.wrap(expression, "CAST(", " AS " + type + ")"));
    }

    /** Also tells an undeclared column what it fills. */
    private static Optional<SqlType> cutType(Value value, Optional<ColumnList.Entry> column) {
        column.map(ColumnList.Entry::type).ifPresent(value::fill);
        return column.filter(ColumnList.Entry::isBoundedText)
                .map(ColumnList.Entry::type)
                .filter(value::mayOverflow);
    }
}
