package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Plans a query: FROM, WHERE, GROUP BY, HAVING and the select list. */
final class QueryPlanner {
    private static final int MOST_WINDOWS = 10;

    private final Statement statement;
    private final Functions functions;
    private final StreamResolver streams;

    QueryPlanner(Statement statement, Functions functions, StreamResolver streams) {
        this.statement = statement;
        this.functions = functions;
        this.streams = streams;
    }

    StreamResolver.Found stream(SqlIdentifier name) {
        if (name.names.size() > 2) {
            throw SqlException.at(name, "a stream's name has at most two parts: namespace.stream");
        }
        StreamResolver.Resolution resolution =
                streams.resolve(new StreamName(name.isSimple() ? null : name.names.get(0), last(name)));
        if (resolution instanceof StreamResolver.Refused refused) {
            throw SqlException.at(name, refused.message());
        }
        return (StreamResolver.Found) resolution;
    }

    /** @param with the queries that WITH has named, by their names in upper case */
    Relation query(SqlNode node, Map<String, Relation> with) {
        return switch (node.getKind()) {
            case SELECT -> select((SqlSelect) node, with);
            case WITH -> with((SqlWith) node, with);
            case ORDER_BY -> throw SqlException.notSupported(node, "ORDER BY, LIMIT or OFFSET");
            case JOIN -> throw SqlException.notSupported(node, "JOIN");
            case COLLECTION_TABLE -> throw SqlException.notSupported(node, "a table function");
            default ->
                throw SqlException.notSupported(node, node.getKind().name().replace('_', ' '));
        };
    }

    private Relation with(SqlWith node, Map<String, Relation> outer) {
        Map<String, Relation> with = new HashMap<>(outer);
        for (SqlNode definition : node.withList) {
            SqlWithItem item = (SqlWithItem) definition;
            if (item.recursive.booleanValue()) {
                throw SqlException.notSupported(item, "WITH RECURSIVE");
            }
            Relation relation = query(item.query, with);
            with.put(
                    last(item.name).toUpperCase(Locale.ROOT),
                    item.columnList == null ? relation : renamed(relation, item.columnList, item));
        }
        return query(node.body, with);
    }

    private Relation select(SqlSelect select, Map<String, Relation> with) {
        refuseIf(select.isDistinct(), select, "SELECT DISTINCT");
        refuseIf(!select.getWindowList().isEmpty(), select, "WINDOW");
        refuseIf(select.getQualify() != null, select, "QUALIFY");
        refuseIf(select.hasHints(), select, "a hint");
        SqlNode from = select.getFrom();
        if (from == null) {
            throw SqlException.at(select, "a pump reads a stream; add FROM");
        }
        Scope scope = from(from, with);
        Relation input = scope.relation();
        SqlNode where = select.getWhere();
        if (where != null) {
            input = input.where(binder(scope, null).condition(where));
            new Limits().count(requireNonNull(input.condition()), where);
        }
        Grouping grouping = new Grouping(input);
        List<Relation.Item> items = items(select.getSelectList(), scope, grouping);
        SqlNodeList groupBy = select.getGroup();
        SqlNode having = select.getHaving();
        if (groupBy == null) {
            grouping.requireNoAggregates();
            if (having != null) {
                throw SqlException.at(having, "HAVING needs GROUP BY; to filter single rows, use WHERE");
            }
            return input.withItems(items);
        }
        if (input.input().tree().filter(step -> step.stateShape() != null).count() >= MOST_WINDOWS) {
            throw SqlException.at(
                    groupBy, "a pump may group at most " + MOST_WINDOWS + " times; split it between pumps");
        }
        Scope aliased = scope.withAliases(items);
        Binder keyBinder = binder(aliased, null);
        List<Expr> keys = groupBy.stream()
                .map(key -> grouping.key(key(key, items, keyBinder), key))
                .toList();
        Expr condition = having == null ? null : binder(aliased, grouping).condition(having);
        if (condition != null) {
            new Limits().count(condition, select);
        }
        return grouping.plan(keys, items, condition, groupBy);
    }

    private static Expr key(SqlNode key, List<Relation.Item> items, Binder binder) {
        if (!(key instanceof SqlNumericLiteral ordinal)) {
            return binder.bind(key);
        }
        return IntStream.rangeClosed(1, items.size())
                .filter(number -> String.valueOf(number).equals(ordinal.toValue()))
                .mapToObj(number -> items.get(number - 1).value())
                .findFirst()
                .orElseThrow(() -> SqlException.at(
                        key, "a number in GROUP BY is the place of a select item, from 1 to " + items.size()));
    }

    private List<Relation.Item> items(SqlNodeList selectList, Scope scope, Grouping grouping) {
        Binder binder = binder(scope, grouping);
        Limits limits = new Limits();
        List<Relation.Item> items = new ArrayList<>();
        for (SqlNode node : selectList) {
            List<Relation.Item> added = node instanceof SqlIdentifier star && star.isStar()
                    ? scope.expand(star)
                    : List.of(item(node, items.size(), binder, scope));
            added.forEach(item -> limits.count(item.value(), node));
            items.addAll(added);
        }
        return items;
    }

    private static Relation.Item item(SqlNode node, int place, Binder binder, Scope scope) {
        if (node.getKind() != SqlKind.AS) {
            return new Relation.Item(
                    node instanceof SqlIdentifier column ? last(column) : "EXPR$" + place, binder.bind(node), node);
        }
        SqlNode value = ((SqlCall) node).operand(0);
        Relation.Item item = new Relation.Item(last(((SqlCall) node).operand(1)), binder.bind(value), value);
        if (item.name().equalsIgnoreCase(Relation.ROWTIME) && !scope.relation().isRowtime(item.value())) {
            throw settingRowtime(node);
        }
        return item;
    }

    static SqlException settingRowtime(SqlNode where) {
        return SqlException.at(
                where, "setting ROWTIME in SQL is not supported; name the column in the source stream's spec.rowtime");
    }

    private Scope from(SqlNode node, Map<String, Relation> with) {
        if (node.getKind() == SqlKind.AS) {
            List<SqlNode> parts = ((SqlCall) node).getOperandList();
            Scope inner = from(parts.get(0), with);
            String alias = last((SqlIdentifier) parts.get(1));
            Relation relation = parts.size() == 2
                    ? inner.relation()
                    : renamed(inner.relation(), parts.subList(2, parts.size()), node);
            return new Scope(
                    relation, List.of(alias), inner.qualifier().isEmpty() ? alias : inner.description(), List.of());
        }
        if (!(node instanceof SqlIdentifier name)) {
            return new Scope(query(node, with), List.of(), "the subquery", List.of());
        }
        Relation named = name.isSimple() ? with.get(last(name).toUpperCase(Locale.ROOT)) : null;
        return new Scope(named == null ? scan(name) : named, name.names, String.join(".", name.names), List.of());
    }

    private Relation scan(SqlIdentifier name) {
        StreamResolver.Found stream = stream(name);
        List<Column> columns = stream.columns();
        List<Relation.Item> items = IntStream.range(0, columns.size())
                .mapToObj(i -> new Relation.Item(
                        columns.get(i).name(),
                        new Expr.ColumnRef(i, columns.get(i).type()),
                        name))
                .toList();
        int rowtime = stream.rowtimeColumn() == null ? -1 : Column.indexOf(columns, stream.rowtimeColumn());
        return new Relation(new StepPlan.Scan("scan-1", stream.name(), columns, List.of()), rowtime, null, items);
    }

    private static Relation renamed(Relation relation, List<SqlNode> names, SqlNode where) {
        List<Relation.Item> items = relation.items();
        if (names.size() != items.size()) {
            throw SqlException.at(
                    where, "there are " + names.size() + " names for " + items.size() + " columns; give one for each");
        }
        List<Relation.Item> renamed = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            String name = last((SqlIdentifier) names.get(i));
            if (name.equalsIgnoreCase(Relation.ROWTIME)
                    && !relation.isRowtime(items.get(i).value())) {
                throw settingRowtime(names.get(i));
            }
            renamed.add(
                    new Relation.Item(name, items.get(i).value(), items.get(i).source()));
        }
        return relation.withItems(renamed);
    }

    private Binder binder(Scope scope, @Nullable Grouping grouping) {
        return new Binder(statement, functions, scope, grouping);
    }

    private static void refuseIf(boolean found, SqlNode where, String what) {
        if (found) {
            throw SqlException.notSupported(where, what);
        }
    }

    private static String last(SqlIdentifier identifier) {
        return identifier.names.get(identifier.names.size() - 1);
    }
}
