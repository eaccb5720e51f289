package io.pumphouse.cli.testing.standin;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Database;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.value.ValueText;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Answers a table that is a query with parameters. Each given row has, after its columns, the parameters that it answers. */
final class StandInQueries extends StandInConnector implements Database {
    static final String TYPE = "stand-in-query";

    StandInQueries(Function<QualifiedName, Channel> channels, SteppedScheduler scheduler) {
        super(TYPE, List.of(), channels, scheduler);
    }

    @Override
    public Table openTable(SourceContext context, List<Column> keys) {
        List<Row> given = channel(context.options()).givenRows();
        int first = context.columns().size();
        return new Table() {
            @Override
            public void find(Batch asked, RowBuffer rows) {
                given.stream()
                        .filter(row -> IntStream.range(0, keys.size())
                                .allMatch(key -> ValueText.display(row.values()[first + key], 0)
                                        .equals(ValueText.display(asked.columns()[key], asked.rows()[0]))))
                        .forEach(row -> row.addTo(rows));
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Source runOnce(SourceContext context, String id) {
        throw new UnsupportedOperationException("a test runs no startup statement");
    }
}
