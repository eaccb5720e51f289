package io.pumphouse.model.plan;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.stream.Stream;

/** All the rows of a {@code mode: Table} stream. */
public record TableScan(String id, QualifiedName table, List<Column> columns) implements StepPlan {
    /** A connector that declares this option can serve tables. */
    public static final OptionSpec CACHE_TTL = OptionSpec.of(
                    "CACHE_TTL",
                    OptionType.DURATION,
                    "With mode: Table, how long its rows are used before they are read again.")
            .byDefault("1m")
            .onlyFor(Direction.SOURCE);

    /** The tables that a query reads, however deep. */
    public static Stream<QualifiedName> tablesOf(StepPlan query) {
        return query.tree()
                .flatMap(step -> step instanceof TableJoin join
                        ? tablesOf(join.table())
                        : step instanceof TableScan scan ? Stream.of(scan.table()) : Stream.empty())
                .distinct();
    }

    @Override
    public List<StepPlan> inputs() {
        return List.of();
    }
}
