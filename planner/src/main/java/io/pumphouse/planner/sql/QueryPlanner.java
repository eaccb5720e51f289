package io.pumphouse.planner.sql;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.StepPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/** Plans the queries of one statement, handing each clause to its own planner. */
final class QueryPlanner {
    final Statement statement;
    final Functions functions;

    private final StreamResolver streams;
    private final Map<QualifiedName, StreamResolver.Found> found = new HashMap<>();
    private final Set<Syntax.NamedQuery> expanded = Collections.newSetFromMap(new IdentityHashMap<>());
    private Map<String, Integer> leaves = new HashMap<>();
    private int queries;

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
        StreamResolver.Found stream = (StreamResolver.Found) resolution;
        found.put(stream.name(), stream);
        return stream;
    }

    /** The streams that a step's rows come from. */
    List<StreamResolver.Found> sources(StepPlan step) {
        return step.tree()
                .flatMap(
                        each -> Stream.ofNullable(each instanceof StepPlan.Scan scan ? found.get(scan.stream()) : null))
                .distinct()
                .toList();
    }

    /** The id of a step that has no inputs: scan-1, scan-2 and so on, in the order of the text. */
    String leafId(String kind, SqlNode where) {
        int number = leaves.merge(kind, 1, Integer::sum);
        if (number > Limits.INPUTS) {
            throw Limits.tooManyInputs(where);
        }
        return kind + "-" + number;
    }

    Relation query(Syntax.Query query, Environment environment) {
        if (++queries > Limits.QUERIES) {
            throw Limits.tooManyQueries(query.where());
        }
        if (query instanceof Syntax.Select select) {
            return select(select, environment);
        }
        if (query instanceof Syntax.With with) {
            return with(with, environment);
        }
        if (query instanceof Syntax.Union union) {
            return new UnionPlanner(this).plan(union, environment);
        }
        if (query instanceof Syntax.Values values) {
            return new UnnestPlanner(this).values(values);
        }
        return new OrderPlanner(this, (Syntax.Sorted) query).plan(environment);
    }

    /** A query of WITH is planned again for each use, so that each has steps and state of its own. */
    Relation expand(Environment.Definition definition) {
        Syntax.NamedQuery named = definition.named();
        expanded.add(named);
        return renamed(query(named.query(), definition.environment()), named.columns());
    }

    private Relation with(Syntax.With with, Environment outer) {
        if (with.definitions().size() > Limits.QUERIES) {
            throw Limits.tooManyQueries(with.where());
        }
        Environment environment = outer;
        Deque<Environment.Definition> lastFirst = new ArrayDeque<>();
        for (Syntax.NamedQuery named : with.definitions()) {
            lastFirst.push(new Environment.Definition(named, environment));
            environment = environment.withQuery(named);
        }
        Relation body = query(with.body(), environment);
        // Those that nothing uses are planned for their faults alone, and take no ids.
        Map<String, Integer> taken = leaves;
        for (Environment.Definition definition : lastFirst) {
            if (!expanded.contains(definition.named())) {
                leaves = new HashMap<>();
                expand(definition);
            }
        }
        leaves = taken;
        return body;
    }

    private Relation select(Syntax.Select select, Environment environment) {
        Expr rowtime = new Expr.Rowtime();
        Relation relation = new Promotion(this, selectList(select, environment, rowtime), Scope.isSame(rowtime)).plan();
        return select.distinct() ? DistinctPlanner.plan(relation, select.where()) : relation;
    }

    /** Plans a SELECT up to its items, in which {@code rowtime} is an unqualified ROWTIME. */
    Relation selectList(Syntax.Select select, Environment outer, Expr rowtime) {
        Environment environment = outer.withWindows(select.windows());
        Scope scope = new FromPlanner(this).filtered(select, environment);
        return new WindowPlanner(this).plan(select, scope.forSelectList(environment, rowtime));
    }

    /** Binds the select list. */
    List<Relation.Item> items(Syntax.Select select, Scope scope, Binder binder) {
        Limits limits = new Limits();
        List<Relation.Item> items = new ArrayList<>();
        for (SqlNode node : select.items()) {
            List<Relation.Item> added = node instanceof SqlIdentifier star && star.isStar()
                    ? scope.expand(star)
                    : List.of(item(node, items.size(), binder));
            added.forEach(item -> limits.count(item.value(), node));
            items.addAll(added);
        }
        return items;
    }

    private static Relation.Item item(SqlNode node, int place, Binder binder) {
        if (node.getKind() != SqlKind.AS) {
            return new Relation.Item(
                    node instanceof SqlIdentifier column ? last(column) : "EXPR$" + place, binder.bind(node), node);
        }
        SqlNode value = ((SqlCall) node).operand(0);
        String name = last(((SqlCall) node).operand(1));
        return new Relation.Item(name, binder.bind(value), name.equalsIgnoreCase(Relation.ROWTIME) ? node : value);
    }

    /** The select item, from 0, that a number stands for in this clause. */
    static int place(SqlNumericLiteral ordinal, int items, String clause) {
        return IntStream.range(0, items)
                .filter(place -> String.valueOf(place + 1).equals(ordinal.toValue()))
                .findFirst()
                .orElseThrow(() -> SqlException.at(
                        ordinal, "a number in " + clause + " is the place of a select item, from 1 to " + items));
    }

    /** Applies the list of {@code name(a, b)}, if there is one. */
    Relation renamed(Relation relation, List<SqlIdentifier> names) {
        if (names.isEmpty()) {
            return relation;
        }
        List<Relation.Item> items = names.size() == relation.items().size() ? relation.items() : relation.columns();
        if (names.size() != items.size()) {
            throw SqlException.at(
                    names.get(0),
                    "there are " + names.size() + " names for " + items.size() + " columns; give one for each");
        }
        List<Relation.Item> renamed = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Relation.Item item =
                    new Relation.Item(names.get(i).getSimple(), items.get(i).value(), names.get(i));
            renamed.add(item.name().equalsIgnoreCase(Relation.ROWTIME) ? item.asRowtime() : item);
        }
        return new Promotion(this, relation.withItems(renamed), expr -> false).plan();
    }

    Binder binder(Scope scope, @Nullable Grouping grouping) {
        return new Binder(statement, functions, scope, grouping);
    }

    private static String last(SqlIdentifier identifier) {
        return identifier.names.get(identifier.names.size() - 1);
    }
}
