package io.pumphouse.cli.testing;

import io.pumphouse.cli.manifest.Located;
import io.pumphouse.cli.testing.standin.Ends;
import io.pumphouse.cli.testing.standin.Row;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The rows that one stream must have got. Only the columns that some row names are compared. */
final class ExpectedRows {
    final Ends.End end;
    final int line;
    private final List<Column> columns;
    private final List<Integer> compared;
    private final List<String> rows;

    ExpectedRows(Ends.End end, Located list) {
        this(end, list.line(), Shapes.list(list, "the rows of " + end.name().name()));
    }

    ExpectedRows(Ends.End end, int line, List<Located> written) {
        this.end = end;
        this.line = line;
        String name = end.name().name();
        columns = end.use() == Ends.Use.MERGED ? end.columns() : RowValues.withRowtime(end.columns());
        List<Map<Integer, Located>> values = written.stream()
                .map(row -> RowValues.byColumn(row, columns, name))
                .toList();
        Set<Integer> named = new TreeSet<>();
        values.forEach(row -> named.addAll(row.keySet()));
        compared = written.isEmpty()
                ? IntStream.range(0, end.columns().size()).boxed().toList()
                : List.copyOf(named);
        rows = IntStream.range(0, written.size())
                .mapToObj(i -> text(
                        place -> RowValues.of(columns.get(place), values.get(i).get(place), written.get(i))))
                .toList();
    }

    /** Empty if these are the rows. */
    List<String> differences(List<Row> actual, boolean ordered) {
        return RowDiff.of(
                rows,
                actual.stream()
                        .map(row -> text(place -> place < row.values().length ? row.values()[place] : rowtime(row)))
                        .toList(),
                ordered);
    }

    private String text(IntFunction<Vector> values) {
        return RowText.of(
                compared.stream().map(columns::get).toList(),
                compared.stream().map(values::apply).toList(),
                0);
    }

    private static Vector rowtime(Row row) {
        LongVector time = (LongVector) Vector.of(SqlType.TIMESTAMP);
        time.reserve(1);
        time.set(0, row.rowtime());
        return time;
    }
}
