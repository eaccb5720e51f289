package io.pumphouse.planner.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** One input of a join: the values that its names stand for, which become columns of the join. */
final class JoinSide {
    private static final int LONGEST_NAME = 200;

    final Scope scope;
    final Relation relation;
    final boolean isTable;

    private final List<Expr> values = new ArrayList<>();

    /** @param keepsTime the join's rows always have the ROWTIME of this side's, which therefore needs no column */
    JoinSide(Scope scope, boolean keepsTime) {
        this.scope = scope;
        relation = scope.relation();
        isTable = FromPlanner.isTable(relation);
        relation.columns().forEach(item -> place(item.value()));
        for (Scope.Input input : scope.inputs()) {
            input.items().forEach(item -> place(item.value()));
            Expr time = input.rowtime();
            if (time != null && !isTable && !(keepsTime && time instanceof Expr.Rowtime)) {
                place(time);
            }
        }
    }

    /** The column that holds a value; it is added if there is none. */
    int place(Expr value) {
        if (!values.contains(value)) {
            values.add(value);
        }
        return values.indexOf(value);
    }

    int width() {
        return values.size();
    }

    Expr value(int place) {
        return values.get(place);
    }

    /** Named for what they hold, since later steps make their state shapes of these names. */
    List<Column> columns(String prefix) {
        ExprText text = new ExprText(relation.input().columns());
        return values.stream()
                .map(value -> Column.nullable(bounded(prefix + text.of(value)), value.type()))
                .toList();
    }

    static String bounded(String name) {
        return name.length() <= LONGEST_NAME ? name : SqlException.shortened(name) + Json.digest(name.getBytes(UTF_8));
    }

    StepPlan.Calc step(SqlNode where) {
        return relation.calc(List.copyOf(values), columns(""), where);
    }

    /** Where this side's columns stand among the join's. */
    Placed at(int offset, boolean keepsTime) {
        return new Placed(this, offset, keepsTime);
    }

    /** @param keepsTime the join's rows always have the ROWTIME of this side's */
    record Placed(JoinSide side, int offset, boolean keepsTime) {
        /** A value of the side, as one of the join. */
        Expr of(Expr value) {
            return keepsTime && value instanceof Expr.Rowtime
                    ? value
                    : new Expr.ColumnRef(offset + side.values.indexOf(value), value.type());
        }

        List<Relation.Item> items() {
            return of(side.relation.columns());
        }

        private List<Relation.Item> of(List<Relation.Item> items) {
            return items.stream()
                    .map(item -> new Relation.Item(item.name(), of(item.value()), item.source()))
                    .toList();
        }

        List<Scope.Input> inputs() {
            return side.scope.inputs().stream()
                    .map(input -> new Scope.Input(
                            input.qualifier(),
                            input.description(),
                            of(input.items()),
                            side.isTable || input.rowtime() == null ? null : of(input.rowtime())))
                    .toList();
        }

        /** The join's rows, knowing which of this side's columns still follow ROWTIME. */
        Relation relation(StepPlan join, List<Relation.Item> items) {
            int rowtimeColumn = -1;
            Set<Integer> rising = new HashSet<>();
            Monotonic monotonic = new Monotonic(side.relation);
            for (int place = 0; keepsTime && !side.isTable && place < side.width(); place++) {
                Expr value = side.value(place);
                if (value instanceof Expr.ColumnRef && side.relation.isRowtime(value)) {
                    rowtimeColumn = offset + place;
                } else if (monotonic.rises(value)) {
                    rising.add(offset + place);
                }
            }
            return new Relation(join, rowtimeColumn, null, items, rising);
        }
    }
}
