package io.pumphouse.cli.testing.standin;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.plan.Merge;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.plan.TableScan;
import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What some pumps read and write, as a test sees it. */
public final class Ends {
    /** How a pump uses a stream. */
    public enum Use {
        READ,
        LOOKED_UP,
        INSERTED,
        MERGED
    }

    /**
     * One use of a stream.
     *
     * @param columns those of a row in a test: the stream's, and then a query's parameters
     */
    public record End(Use use, StreamPlan stream, List<Column> columns) {
        public QualifiedName name() {
            return stream.name();
        }
    }

    private Ends() {}

    public static List<End> of(List<PumpPlan> pumps) {
        List<End> ends = new ArrayList<>();
        for (PumpPlan pump : pumps) {
            pump.inputs().stream()
                    .filter(input -> !input.equals(ErrorStream.in(input.name().namespace())))
                    .forEach(input -> ends.add(new End(Use.READ, input, input.columns())));
            for (StreamPlan table : pump.tables()) {
                List<Column> columns = new ArrayList<>(table.columns());
                columns.addAll(parameters(pump, table.name()));
                ends.add(new End(Use.LOOKED_UP, table, columns));
            }
            StreamPlan output = pump.output();
            ends.add(Optional.ofNullable(output.foreign())
                    .flatMap(sink -> Merge.of(sink.options()))
                    .map(merge -> new End(Use.MERGED, output, merge.columns()))
                    .orElse(new End(Use.INSERTED, output, output.columns())));
        }
        return ends;
    }

    /** Those of a table that is a query, each named as in the query, with its colon. */
    static List<Column> parameters(PumpPlan pump, QualifiedName table) {
        for (StepPlan step : pump.query().tree().toList()) {
            if (step instanceof TableJoin join && join.parameters() != null) {
                TableScan scan = TableScan.under(join.table()).orElseThrow();
                if (scan.table().equals(table)) {
                    List<String> names = requireNonNull(scan.parameters());
                    List<Integer> places = requireNonNull(join.parameters());
                    return IntStream.range(0, names.size())
                            .mapToObj(i -> Column.notNull(
                                    ":" + names.get(i),
                                    join.input().columns().get(places.get(i)).type()))
                            .toList();
                }
            }
        }
        return List.of();
    }
}
