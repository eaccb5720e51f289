package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.SlidingAggregate;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** Plans the analytic functions of a SELECT: one step for each window, each adding its results to the rows. */
final class OverPlanner {
    private final Grouping grouping;
    private final Relation input;
    private final ExprText text;
    private final List<Grouping.Analytic> uses;
    private final Map<Grouping.Pending, Integer> resultPlaces = new HashMap<>();

    OverPlanner(Grouping grouping) {
        this.grouping = grouping;
        input = grouping.input;
        text = grouping.text;
        uses = grouping.all(Grouping.Analytic.class)
                .sorted(Comparator.comparing(
                        use -> use.window().name(text) + " " + use.call().name(text)))
                .toList();
    }

    Relation plan(List<Relation.Item> items, SqlNode where) {
        if (uses.isEmpty()) {
            return input.withItems(items);
        }
        List<Expr> carried = items.stream()
                .flatMap(item -> inputColumns(item.value()))
                .distinct()
                .toList();
        StepInputs inputs = new StepInputs(
                input,
                Stream.concat(
                        carried.stream(),
                        uses.stream()
                                .flatMap(use -> Stream.concat(
                                        use.call().inputs(), use.window().inputs()))),
                where);
        StepPlan step = inputs.calc;
        List<Expr> sortedBy = null;
        for (OverWindow window :
                uses.stream().map(Grouping.Analytic::window).distinct().toList()) {
            if (!window.keys().equals(sortedBy)) {
                sortedBy = window.keys();
                step = StepInputs.sorted(step, inputs.places(sortedBy));
            }
            step = slide(step, window, inputs);
        }
        List<Relation.Item> results = items.stream()
                .map(item -> new Relation.Item(
                        item.name(), StepInputs.withLeaves(item.value(), leaf -> result(leaf, inputs)), item.source()))
                .toList();
        List<Integer> rowtime =
                inputs.places(carried.stream().filter(input::isRowtime).toList());
        List<Integer> rising = inputs.places(
                carried.stream().filter(new Monotonic(input)::rises).toList());
        return new Relation(step, rowtime.isEmpty() ? -1 : rowtime.get(0), null, results)
                .withRising(Set.copyOf(rising));
    }

    private Stream<Expr> inputColumns(Expr expr) {
        return expr instanceof Expr.ColumnRef && grouping.pending(expr) == null
                ? Stream.of(expr)
                : expr.children().stream().flatMap(this::inputColumns);
    }

    private StepPlan slide(StepPlan rows, OverWindow window, StepInputs inputs) {
        List<Column> columns = new ArrayList<>(rows.columns());
        List<Aggregate> aggregates = new ArrayList<>();
        List<String> shape = new ArrayList<>(List.of(window.name(text)));
        for (Grouping.Analytic use : uses) {
            if (use.window().equals(window)) {
                resultPlaces.put(use, columns.size());
                columns.add(Column.nullable(
                        use.call().name(text) + " OVER (" + window.name(text) + ")",
                        use.call().type()));
                aggregates.add(use.call().plan(inputs));
                shape.add(use.call().shape(text));
            }
        }
        SessionClause session = window.session();
        return new SlidingAggregate(
                StepInputs.nextId(rows, "over"),
                rows,
                inputs.places(window.keys()),
                session == null ? null : session.plan(inputs),
                new SlidingAggregate.Frame(window.inRows(), inputs.place(window.order()), window.from(), window.to()),
                List.copyOf(aggregates),
                List.copyOf(columns),
                String.join(", ", shape));
    }

    private Expr result(Expr leaf, StepInputs inputs) {
        if (!(leaf instanceof Expr.ColumnRef)) {
            return leaf;
        }
        Grouping.Pending use = grouping.pending(leaf);
        return new Expr.ColumnRef(
                requireNonNull(use == null ? inputs.place(leaf) : resultPlaces.get(use)), leaf.type());
    }
}
