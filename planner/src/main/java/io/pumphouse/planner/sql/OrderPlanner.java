package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.RunStamps;
import io.pumphouse.model.plan.Sort;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;

/** Plans ORDER BY. While the query is planned, each key is a further select item, after the query's own. */
final class OrderPlanner {
    private final QueryPlanner planner;
    private final Syntax.Sorted sorted;

    OrderPlanner(QueryPlanner planner, Syntax.Sorted sorted) {
        this.planner = planner;
        this.sorted = sorted;
    }

    Relation plan(Environment environment) {
        Expr rowtime = new Expr.Rowtime();
        Predicate<Expr> isOutputRowtime = Scope.isSame(rowtime);
        Relation relation = sorted.query() instanceof Syntax.Select select
                ? selectWithKeys(select, environment, rowtime)
                : resultWithKeys(planner.query(sorted.query(), environment));
        Promotion promotion = new Promotion(planner, relation, isOutputRowtime);
        SqlNode within = sorted.within();
        relation = within == null
                ? promotion.plan()
                : promotion.plan(timeItem(promotion, relation, isOutputRowtime), micros(within, relation));
        if (sorted.query() instanceof Syntax.Select select && select.distinct()) {
            requireSelected(relation);
            relation = DistinctPlanner.plan(relation, select.where());
        }
        Relation result = sort(relation, isOutputRowtime);
        return result.withItems(own(result));
    }

    /** A key may use any column of FROM, so it is bound with the select list. */
    private Relation selectWithKeys(Syntax.Select select, Environment environment, Expr rowtime) {
        List<String> aliases = select.items().stream()
                .filter(item -> item.getKind() == SqlKind.AS)
                .map(item -> ((SqlCall) item).<SqlIdentifier>operand(1).getSimple())
                .toList();
        Predicate<SqlNode> namesItem = key -> key instanceof SqlNumericLiteral || find(aliases, key) >= 0;
        List<SqlNode> expressions = keyNodes().filter(namesItem.negate()).toList();
        Relation relation = planner.selectList(
                select.withItems(Stream.concat(select.items().stream(), expressions.stream())
                        .toList()),
                environment,
                rowtime);
        List<Relation.Item> all = relation.items();
        List<Relation.Item> own = all.subList(0, all.size() - expressions.size());
        Iterator<Relation.Item> bound = all.listIterator(own.size());
        return withKeys(
                relation,
                own,
                key -> namesItem.test(key) ? named(own, key) : bound.next().value());
    }

    private Relation resultWithKeys(Relation relation) {
        Binder binder = planner.binder(Scope.of(relation, List.of(), "the result"), null);
        return withKeys(
                relation,
                relation.items(),
                key -> key instanceof SqlNumericLiteral ? named(relation.items(), key) : binder.bind(key));
    }

    private Relation withKeys(Relation relation, List<Relation.Item> own, Function<SqlNode, Expr> value) {
        List<Relation.Item> items = new ArrayList<>(own);
        keyNodes().forEachOrdered(key -> items.add(new Relation.Item("", value.apply(key), key)));
        return relation.withItems(items);
    }

    private Stream<SqlNode> keyNodes() {
        return sorted.keys().stream().map(Syntax.SortKey::value).map(OrderPlanner::requireValue);
    }

    private static SqlNode requireValue(SqlNode key) {
        if (key instanceof SqlIdentifier name && name.isStar()) {
            throw SqlException.at(key, "ORDER BY takes values, not *");
        }
        return key;
    }

    private static Expr named(List<Relation.Item> items, SqlNode key) {
        int place = key instanceof SqlNumericLiteral ordinal
                ? QueryPlanner.place(ordinal, items.size(), "ORDER BY")
                : find(items.stream().map(Relation.Item::name).toList(), key);
        return items.get(place).value();
    }

    private static int find(List<String> names, SqlNode key) {
        return key instanceof SqlIdentifier name && name.isSimple() ? Names.find(names, name.getSimple(), key) : -1;
    }

    private List<Relation.Item> own(Relation relation) {
        return relation.items()
                .subList(0, relation.items().size() - sorted.keys().size());
    }

    private List<Relation.Item> keys(Relation relation) {
        return relation.items().subList(own(relation).size(), relation.items().size());
    }

    private void requireSelected(Relation relation) {
        for (Relation.Item key : keys(relation)) {
            if (!(key.value() instanceof Expr.Rowtime)
                    && own(relation).stream().noneMatch(item -> item.value().equals(key.value()))) {
                throw SqlException.at(key.source(), "with DISTINCT, ORDER BY may use only what is selected");
            }
        }
    }

    private Relation.Item timeItem(Promotion promotion, Relation relation, Predicate<Expr> isOutputRowtime) {
        Relation.Item key = keys(relation).get(0);
        if (uses(key.value(), isOutputRowtime)) {
            throw SqlException.at(
                    key.source(), "here ROWTIME is the result of the sort; write the input's as name.ROWTIME");
        }
        if (sorted.keys().get(0).descending()) {
            throw SqlException.at(key.source(), "the key before WITHIN becomes the row's time; remove DESC");
        }
        return promotion
                .item()
                .filter(item -> item.value().equals(key.value()))
                .orElseThrow(() -> SqlException.at(
                        key.source(),
                        "the key before WITHIN becomes the row's time; select " + planner.statement.text(key.source())
                                + " AS ROWTIME"));
    }

    private static boolean uses(Expr expr, Predicate<Expr> part) {
        return part.test(expr) || expr.children().stream().anyMatch(child -> uses(child, part));
    }

    private long micros(SqlNode within, Relation relation) {
        Expr interval = planner.binder(Scope.of(relation, List.of(), "the result"), null)
                .bind(within);
        if (interval instanceof Expr.Literal literal
                && literal.value() != null
                && literal.type().kind() == TypeKind.INTERVAL) {
            long micros = Long.parseLong(literal.value());
            if (micros >= 0 && micros <= Limits.WITHIN_DAYS * TimeGrain.MICROS_PER_DAY) {
                return micros;
            }
        }
        throw SqlException.at(
                within,
                "WITHIN takes an interval from 0 to " + Limits.WITHIN_DAYS + " days, such as INTERVAL '2' MINUTE");
    }

    private Relation sort(Relation relation, Predicate<Expr> isOutputRowtime) {
        List<Expr> keys = keys(relation).stream().map(Relation.Item::value).toList();
        Expr timeKey = sorted.within() == null ? timeKey(relation, keys.get(0)).orElse(null) : new Expr.Rowtime();
        boolean keepsRowtime = timeKey instanceof Expr.Rowtime;
        List<Expr> whole = keepsRowtime ? keys.subList(1, keys.size()) : keys;
        Carried carried = new Carried(relation, whole, expr -> {
            boolean isOutput = keepsRowtime ? expr instanceof Expr.Rowtime : isOutputRowtime.test(expr);
            return isOutput ? Optional.of(new Expr.Rowtime()) : Optional.empty();
        });
        List<Sort.Key> others = new ArrayList<>();
        for (int i = 1; i < keys.size(); i++) {
            Syntax.SortKey key = sorted.keys().get(i);
            if (keys.get(i).type().kind().isNested()) {
                throw SqlException.at(
                        key.value(), "cannot sort by " + keys.get(i).type() + "; sort by its parts");
            }
            others.add(new Sort.Key(carried.place(keys.get(i)), key.descending(), key.nullsFirst()));
        }
        StepPlan step = keepsRowtime && others.isEmpty()
                ? carried.inOrder(List.of(), sorted.where())
                : new Sort(
                        relation.stepId("sort"),
                        timeKey == null
                                ? runs(relation, carried, keys.get(0))
                                : carried.exchange(List.of(), sorted.where()),
                        timeKey == null ? new Expr.Rowtime() : timeKey,
                        List.copyOf(others),
                        "ORDER BY " + (keepsRowtime ? Relation.ROWTIME : carried.text(keys.get(0))) + ": "
                                + carried.shape());
        return keepsRowtime
                ? new Relation(step, carried.rowtimeColumn(), null, carried.items(), carried.rising())
                : new Relation(step, -1, null, carried.items());
    }

    /** Where only a column tells the period, its rows all get the ROWTIME of the first, and are sorted by that. */
    private StepPlan runs(Relation relation, Carried carried, Expr key) {
        return new RunStamps(
                relation.stepId("runs"),
                carried.inOrder(List.of(), sorted.where()),
                List.of(carried.place(key)),
                carried.text(key));
    }

    /** The first key from ROWTIME alone, if it can be had that way. */
    private Optional<Expr> timeKey(Relation relation, Expr key) {
        Monotonic monotonic = new Monotonic(relation);
        Syntax.SortKey first = sorted.keys().get(0);
        if (!monotonic.moves(key) || key.type().kind().isNested()) {
            throw SqlException.at(
                    first.value(),
                    "a stream never ends, so it is sorted a period at a time; start ORDER BY with FLOOR(ROWTIME TO MINUTE), or"
                            + " another unit, or sort by a TIMESTAMP with WITHIN");
        }
        if (monotonic.rises(key) == first.descending()) {
            throw SqlException.at(
                    first.value(),
                    "the first key of ORDER BY must follow time; " + (first.descending() ? "remove" : "add") + " DESC");
        }
        // The results of one window, and no others, share a ROWTIME.
        boolean isWindowStart =
                key instanceof Expr.ColumnRef && relation.input().id().startsWith("window-");
        return isWindowStart || relation.isRowtime(key) ? Optional.of(new Expr.Rowtime()) : monotonic.ofRowtime(key);
    }
}
