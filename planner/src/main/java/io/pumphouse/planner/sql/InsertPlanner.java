package io.pumphouse.planner.sql;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;

/** Fits a query's items, by position, to the columns of the target. */
final class InsertPlanner {
    /** In a column list, the place of the hidden ROWTIME. */
    private static final int HIDDEN_ROWTIME = -1;

    private final Statement statement;
    private final Syntax.Insert insert;
    private final StreamResolver.Found target;
    private final String targetName;
    private final QueryPlanner planner;

    InsertPlanner(Statement statement, QueryPlanner planner) {
        this.statement = statement;
        insert = statement.insert;
        SqlIdentifier name = insert.target();
        target = planner.stream(name);
        targetName = String.join(".", name.names);
        this.planner = planner;
    }

    CompiledPump plan() {
        List<Integer> places = places();
        Relation selected = planner.query(insert.query(), Environment.EMPTY);
        if (FromPlanner.isTable(selected)) {
            throw SqlException.at(
                    insert.query().where(), "a pump reads a stream; add one to FROM, and JOIN any table to it");
        }
        Relation query = timed(selected, places);
        List<Relation.Item> items = query.items();
        List<Expr> projections = new ArrayList<>();
        for (int place = 0; place < target.columns().size(); place++) {
            Column column = target.columns().get(place);
            int item = places.indexOf(place);
            if (item < 0 && !column.nullable()) {
                throw SqlException.at(insert.target(), describe(column) + " is NOT NULL; add it to the column list");
            }
            projections.add(item < 0 ? new Expr.Literal(null, column.type()) : assign(items.get(item), column));
        }
        StepPlan root = query.calc(
                List.copyOf(projections), target.columns(), insert.query().where());
        List<QualifiedName> sources = root.tree()
                .flatMap(step -> step instanceof StepPlan.Scan scan ? Stream.of(scan.stream()) : Stream.empty())
                .distinct()
                .toList();
        return new CompiledPump(target.name(), sources, root);
    }

    /** The column that each item fills. */
    private List<Integer> places() {
        List<SqlIdentifier> listed = insert.columns();
        if (listed == null) {
            return IntStream.range(0, target.columns().size()).boxed().toList();
        }
        List<String> names = Names.of(target.columns());
        List<Integer> places = new ArrayList<>();
        for (SqlIdentifier node : listed) {
            String name = node.getSimple();
            int place = Names.find(names, name, node);
            if (place < 0 && !name.equalsIgnoreCase(Relation.ROWTIME)) {
                throw SqlException.at(
                        node, "no column " + name + " in " + targetName + Names.hint(name, names, "its columns are"));
            }
            if (places.contains(place)) {
                throw SqlException.at(node, name + " is listed twice; remove one");
            }
            places.add(place);
        }
        return places;
    }

    /**
     * The query with one item for each place, and with its ROWTIME set by the column list or by an item too many. An item
     * named ROWTIME thus fills a column only if it is needed to make the counts agree.
     */
    private Relation timed(Relation query, List<Integer> places) {
        int extra = query.items().size() == places.size() + 1 ? namedRowtime(query.items()) : -1;
        Relation timed = promoted(query, extra);
        List<Relation.Item> items = new ArrayList<>(timed.items());
        if (extra >= 0) {
            items.remove(extra);
        }
        requireCount(items, places);
        return promoted(timed.withItems(items), places.indexOf(HIDDEN_ROWTIME));
    }

    private static int namedRowtime(List<Relation.Item> items) {
        return IntStream.range(0, items.size())
                .filter(i -> items.get(i).name().equalsIgnoreCase(Relation.ROWTIME))
                .boxed()
                .max(Comparator.comparing(i -> items.get(i).setsRowtime()))
                .orElse(-1);
    }

    private Relation promoted(Relation query, int item) {
        return item < 0
                ? query
                : new Promotion(planner, query, expr -> false)
                        .plan(query.items().get(item));
    }

    private void requireCount(List<Relation.Item> items, List<Integer> places) {
        if (items.size() != places.size()) {
            String columns = places.stream()
                    .map(place -> place == HIDDEN_ROWTIME
                            ? Relation.ROWTIME
                            : target.columns().get(place).name())
                    .collect(Collectors.joining(", "));
            throw SqlException.at(
                    insert.query().where(),
                    "the SELECT gives " + count(items.size()) + " but " + targetName + " takes " + places.size() + " ("
                            + columns + "); select one value for each, or list the columns to fill after INSERT INTO "
                            + targetName);
        }
    }

    private static String count(int columns) {
        return columns + (columns == 1 ? " column" : " columns");
    }

    private Expr assign(Relation.Item item, Column column) {
        Expr value = item.value();
        if (Types.isNull(value) && !column.nullable()) {
            throw SqlException.at(item.source(), describe(column) + " is NOT NULL; give it a value");
        }
        if (value instanceof Expr.Literal text
                && text.value() != null
                && text.type().kind().isText()
                && (column.type().kind().isText() || Types.isDatetime(column.type()))) {
            return Literals.read(text, column.type(), "the text for " + describe(column), item.source());
        }
        if (!Types.isAssignable(value.type(), column.type())) {
            String written = item.source() instanceof SqlIdentifier star && star.isStar()
                    ? item.name()
                    : statement.text(item.source());
            String fix = Types.isCastable(value.type(), column.type())
                    ? "write CAST(" + written + " AS " + column.type() + ")"
                    : "no CAST joins these types, so change one of them";
            throw SqlException.at(
                    item.source(),
                    written + " is " + value.type() + " but " + describe(column) + " is " + column.type() + "; " + fix
                            + " (columns match by position)");
        }
        return Types.convert(value, column.type());
    }

    private String describe(Column column) {
        return "column " + column.name() + " of " + targetName;
    }
}
