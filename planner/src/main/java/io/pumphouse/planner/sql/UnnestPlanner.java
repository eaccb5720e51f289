package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Unnest;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Plans UNNEST, and VALUES, which is the UNNEST of an array of rows. */
final class UnnestPlanner {
    private static final Column ORDINALITY = Column.nullable("ORDINALITY", SqlType.INTEGER);

    private final QueryPlanner planner;

    UnnestPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    static boolean isUnnest(Syntax.Source source) {
        return (source instanceof Syntax.Aliased aliased ? aliased.source() : source) instanceof Syntax.Unnest;
    }

    /**
     * Joins the rows of a scope with the entries of a value that they give.
     *
     * @param source UNNEST, perhaps with an alias
     */
    Scope plan(Scope left, Syntax.Source source, boolean preserved, @Nullable SqlNode on) {
        Syntax.Aliased aliased = source instanceof Syntax.Aliased named ? named : null;
        Syntax.Unnest unnest = (Syntax.Unnest) (aliased == null ? source : aliased.source());
        SqlNode where = unnest.where();
        JoinSide side = new JoinSide(left, true);
        Expr list = list(unnest, left);
        Unnest step = step(side, list, null, preserved, where);

        String alias = aliased == null ? null : aliased.alias().getSimple();
        List<SqlIdentifier> names = aliased == null ? List.of() : aliased.columns();
        List<Relation.Item> own = Relation.of(step, -1, where)
                .items()
                .subList(side.width(), step.columns().size());
        List<Relation.Item> entry = new ArrayList<>(
                parts(list.type(), own, alias, names.size() == (unnest.withOrdinality() ? 2 : 1), where));
        if (unnest.withOrdinality()) {
            entry.add(named(ORDINALITY.name(), own.get(own.size() - 1)));
        }
        List<Relation.Item> added =
                planner.renamed(new Relation(step, -1, null, entry), names).items();

        JoinSide.Placed placed = side.at(0, true);
        List<Relation.Item> items =
                Stream.concat(placed.items().stream(), added.stream()).toList();
        List<Scope.Input> inputs = new ArrayList<>(placed.inputs());
        inputs.add(new Scope.Input(
                alias == null ? List.of() : List.of(alias), alias == null ? "UNNEST" : alias, added, null));
        Scope scope = new Scope(placed.relation(step, items), inputs);
        if (on == null) {
            return scope;
        }
        Expr condition = planner.binder(scope, null).condition(on);
        return scope.withRelation(placed.relation(step(side, list, condition, preserved, where), items));
    }

    private Expr list(Syntax.Unnest unnest, Scope scope) {
        if (unnest.values().size() > 1) {
            throw SqlException.at(unnest.values().get(1), "UNNEST takes one value; join another UNNEST for the next");
        }
        Expr list = planner.binder(scope, null).bind(unnest.values().get(0));
        if (list.type().kind() != TypeKind.ARRAY && list.type().kind() != TypeKind.MAP) {
            throw SqlException.at(
                    unnest.values().get(0), "UNNEST needs an ARRAY or a MAP, not " + Types.show(list.type()));
        }
        return list;
    }

    private static Unnest step(JoinSide side, Expr list, @Nullable Expr condition, boolean preserved, SqlNode where) {
        int place = side.place(list);
        List<Column> columns = new ArrayList<>(side.columns(""));
        String id = side.relation.stepId("unnest");
        String prefix = id + "(" + columns.get(place).name() + ").";
        Stream.concat(list.type().children().stream(), Stream.of(ORDINALITY))
                .forEach(part -> columns.add(Column.nullable(prefix + part.name(), part.type())));
        return new Unnest(id, side.step(where), place, condition, preserved, List.copyOf(columns));
    }

    /** @param oneName the alias lists one name for the element, so a ROW of several fields stays whole */
    private static List<Relation.Item> parts(
            SqlType list, List<Relation.Item> own, @Nullable String alias, boolean oneName, SqlNode where) {
        Relation.Item first = own.get(0);
        if (list.kind() == TypeKind.MAP) {
            return List.of(named("key", first), named("value", own.get(1)));
        }
        SqlType element = list.child(0);
        if (element.kind() != TypeKind.ROW || (oneName && element.children().size() > 1)) {
            return List.of(named(alias == null ? "EXPR$0" : alias, first));
        }
        return fields(first.value(), where);
    }

    private static List<Relation.Item> fields(Expr row, SqlNode where) {
        return row.type().children().stream()
                .map(field -> new Relation.Item(field.name(), Operators.field(row, field.name(), where), where))
                .toList();
    }

    private static Relation.Item named(String name, Relation.Item item) {
        return new Relation.Item(name, item.value(), item.source());
    }

    Relation values(Syntax.Values values) {
        SqlNode where = values.where();
        Scope nothing = new FromPlanner(planner).oneRow(where);
        Binder binder = planner.binder(nothing, null);
        int width = values.rows().get(0).size();
        List<List<Expr>> rows = new ArrayList<>();
        for (List<SqlNode> row : values.rows()) {
            if (row.size() != width) {
                throw SqlException.at(
                        row.get(0),
                        "this row has " + row.size() + " values but the first has " + width + "; make them agree");
            }
            rows.add(row.stream().map(binder::bind).toList());
        }
        List<List<Expr>> columns = IntStream.range(0, width)
                .mapToObj(column -> Operators.array(
                                rows.stream().map(row -> row.get(column)).toList(), where)
                        .children())
                .toList();
        List<Expr> typed = IntStream.range(0, rows.size())
                .mapToObj(row -> Operators.row(
                        columns.stream().map(column -> column.get(row)).toList()))
                .toList();
        Unnest step = step(new JoinSide(nothing, true), Operators.array(typed, where), null, false, where);
        return new Relation(
                step, -1, null, fields(new Expr.ColumnRef(1, typed.get(0).type()), where));
    }
}
