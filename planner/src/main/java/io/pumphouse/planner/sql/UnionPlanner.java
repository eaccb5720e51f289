package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.UnionAll;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** Plans UNION ALL. Columns match by position, take the first branch's names, and get a type that holds every branch's. */
final class UnionPlanner {
    private final QueryPlanner planner;

    UnionPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    Relation plan(Syntax.Union union, Environment environment) {
        SqlNode where = union.where();
        List<Relation> branches = branches(union, environment);
        Relation first = branches.get(0);
        List<Column> columns = IntStream.range(0, first.items().size())
                .mapToObj(place -> column(branches, place))
                .toList();
        List<StepPlan> inputs = new ArrayList<>();
        for (Relation branch : branches) {
            List<Expr> projections = IntStream.range(0, columns.size())
                    .mapToObj(place ->
                            Types.mix(value(branch, place), columns.get(place).type()))
                    .toList();
            inputs.add(branch.calc(projections, columns, where));
        }
        int rowtimeColumn = -1;
        List<Relation.Item> items = new ArrayList<>();
        for (int place = 0; place < columns.size(); place++) {
            Relation.Item item = first.items().get(place);
            Expr value = new Expr.ColumnRef(place, columns.get(place).type());
            boolean isRowtime = isRowtime(branches, place);
            if (isRowtime && value.type().equals(SqlType.TIMESTAMP)) {
                value = new Expr.Rowtime();
            } else if (isRowtime) {
                rowtimeColumn = place;
            }
            items.add(new Relation.Item(item.name(), value, item.setsRowtime() && !isRowtime ? where : item.source()));
        }
        return new Relation(
                new UnionAll(first.stepId("union"), List.copyOf(inputs), columns), rowtimeColumn, null, items);
    }

    /** All with the same number of items. Those written AS ROWTIME count only if every branch has one in that place. */
    private List<Relation> branches(Syntax.Union union, Environment environment) {
        List<Relation> planned = union.branches().stream()
                .map(branch -> planner.query(branch, environment))
                .toList();
        boolean alike = planned.stream()
                        .map(branch -> branch.items().stream()
                                .map(item -> item.name().equalsIgnoreCase(Relation.ROWTIME))
                                .toList())
                        .distinct()
                        .count()
                == 1;
        List<Relation> branches = planned.stream()
                .map(branch -> alike ? branch : branch.withItems(branch.columns()))
                .toList();
        Relation first = branches.get(0);
        for (int i = 1; i < branches.size(); i++) {
            SqlNode where = union.branches().get(i).where();
            int width = branches.get(i).items().size();
            if (width != first.items().size()) {
                throw SqlException.at(
                        where,
                        "this branch of UNION ALL has " + width + " columns but the first has "
                                + first.items().size() + "; select the same number");
            }
            if (FromPlanner.isTable(branches.get(i)) != FromPlanner.isTable(first)) {
                throw SqlException.at(
                        where, "UNION ALL cannot mix a stream and a table, whose rows have no time; JOIN the table");
            }
        }
        return branches;
    }

    private static Column column(List<Relation> branches, int place) {
        SqlType type = Types.UNTYPED_NULL;
        List<String> texts = new ArrayList<>();
        for (Relation branch : branches) {
            Relation.Item item = branch.items().get(place);
            SqlType common = Types.common(type, item.value().type());
            if (common == null) {
                throw SqlException.at(
                        item.source(),
                        "column " + (place + 1) + " of UNION ALL is "
                                + item.value().type() + " here but " + type
                                + " before; CAST one to the type of the other");
            }
            type = common;
            texts.add(new ExprText(branch.input().columns()).of(item.value()));
        }
        // Later steps make their state shapes of this name, so it says what the column holds.
        return Column.nullable(JoinSide.bounded(texts.stream().distinct().collect(Collectors.joining(" or "))), type);
    }

    private static boolean isRowtime(List<Relation> branches, int place) {
        return branches.stream().allMatch(branch -> branch.isRowtime(value(branch, place)));
    }

    private static Expr value(Relation branch, int place) {
        return branch.items().get(place).value();
    }
}
