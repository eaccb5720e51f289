package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TableJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Plans WHERE. Those of its terms that are IN or EXISTS over a table become lookups. */
final class TableFilters {
    private static final int MOST_LOOKUPS = 20;
    private static final String SIMPLE =
            "after IN or EXISTS write VALUES, or SELECT ... FROM table [WHERE ...]; name anything else with WITH";

    /** @param value what IN looks for; null for EXISTS */
    private record Subquery(@Nullable SqlNode value, SqlNode query, boolean negated) {}

    private final QueryPlanner planner;
    private final FromPlanner sources;
    private final Environment environment;

    TableFilters(QueryPlanner planner, FromPlanner sources, Environment environment) {
        this.planner = planner;
        this.sources = sources;
        this.environment = environment;
    }

    Scope filter(Scope scope, SqlNode condition) {
        List<SqlNode> terms = Conjuncts.of(condition);
        long lookups = terms.stream().filter(term -> test(term, false) != null).count();
        if (lookups > MOST_LOOKUPS) {
            throw SqlException.at(
                    condition, "WHERE may have at most " + MOST_LOOKUPS + " subqueries; split it between pumps");
        }
        Scope passed = scope;
        for (SqlNode term : lookups == 0 ? List.of(condition) : terms) {
            Subquery test = test(term, false);
            passed = test == null ? where(passed, term) : lookUp(passed, test);
        }
        return passed;
    }

    private Scope where(Scope scope, SqlNode condition) {
        Relation passed = scope.relation().where(planner.binder(scope, null).condition(condition));
        new Limits().count(requireNonNull(passed.condition()), condition);
        return scope.withRelation(passed);
    }

    private static @Nullable Subquery test(SqlNode term, boolean negated) {
        if (!(term instanceof SqlCall call)) {
            return null;
        }
        return switch (call.getKind()) {
            case NOT -> negated ? null : test(call.operand(0), true);
            case EXISTS -> new Subquery(null, call.operand(0), negated);
            case IN, NOT_IN -> {
                SqlNode list = call.operand(1);
                yield list.isA(SqlKind.QUERY)
                        ? new Subquery(call.operand(0), list, negated != (call.getKind() == SqlKind.NOT_IN))
                        : null;
            }
            default -> null;
        };
    }

    /** NOT IN also fails where it is unknown: if the table gives a NULL, or gives anything for a value that is NULL. */
    private Scope lookUp(Scope scope, Subquery test) {
        SqlNode where = test.query;
        Scope passed = lookUp(scope, test, pair -> Operators.compare(Operator.EQUAL, pair, where));
        if (test.value != null && test.negated) {
            for (int unknown : List.of(0, 1)) {
                passed = lookUp(passed, test, pair -> isNull(pair.get(unknown), pair.get(1 - unknown), where));
            }
        }
        return passed;
    }

    /** Says that a value is NULL by an equality with the other side, which is hashed. */
    private static Expr isNull(Expr value, Expr other, SqlNode where) {
        Expr otherIsNull = Operators.test(Operator.IS_NULL, other);
        Expr always = Operators.test(Operator.OR, otherIsNull, Operators.test(Operator.NOT, otherIsNull));
        return Operators.compare(Operator.EQUAL, List.of(Operators.test(Operator.IS_NULL, value), always), where);
    }

    /** @param comparison for IN, the condition on the value and the table's */
    private Scope lookUp(Scope scope, Subquery test, Function<List<Expr>, Expr> comparison) {
        SqlNode where = test.query;
        Scope table = sources.source(source(test.query), environment);
        if (!FromPlanner.isTable(table.relation())) {
            throw SqlException.at(
                    where, table.description() + " is a stream, so IN and EXISTS would never know; JOIN it with OVER");
        }
        JoinSide outer = new JoinSide(scope, true);
        JoinCondition condition = new JoinCondition(outer, new JoinSide(table, false), true, planner.functions, where);
        Scope inner = inner(condition);
        SqlNode filter = test.query instanceof SqlSelect select ? select.getWhere() : null;
        if (filter != null) {
            condition.add(planner.binder(inner, null).condition(filter));
        }
        // EXISTS uses none of them, but binding refuses an aggregate, which would always give a row.
        List<Expr> selected = selected(test.query, condition, inner);
        if (test.value != null) {
            if (selected.size() != 1) {
                throw SqlException.at(where, "after IN, select one column; to match several, use EXISTS");
            }
            Expr value = planner.binder(outer(condition.first, scope.relation().input()), null)
                    .bind(test.value);
            condition.add(comparison.apply(List.of(value, selected.get(0))));
        }
        TableJoin.Kind kind = test.negated ? TableJoin.Kind.ANTI : TableJoin.Kind.SEMI;
        return outer(condition.first, JoinPlanner.lookUp(condition, condition.keys(condition.terms), kind, where));
    }

    private static Scope outer(JoinSide.Placed side, StepPlan step) {
        return new Scope(side.relation(step, side.items()), side.inputs());
    }

    /** The table's names, and those of the outer query that they do not hide. */
    private static Scope inner(JoinCondition condition) {
        List<Relation.Item> own = condition.second.items();
        List<Scope.Input> inputs = condition.second.inputs();
        Stream<Relation.Item> outerItems = condition.first.items().stream()
                .filter(item -> own.stream().noneMatch(near -> near.name().equalsIgnoreCase(item.name())));
        Stream<Scope.Input> outerInputs = condition.first.inputs().stream()
                .filter(input ->
                        inputs.stream().noneMatch(near -> near.qualifier().equals(input.qualifier())));
        return new Scope(
                condition
                        .second
                        .side()
                        .relation
                        .withItems(Stream.concat(own.stream(), outerItems).toList()),
                Stream.concat(inputs.stream(), outerInputs).toList());
    }

    private List<Expr> selected(SqlNode query, JoinCondition condition, Scope inner) {
        List<Expr> values = new ArrayList<>();
        for (SqlNode item :
                query instanceof SqlSelect select ? select.getSelectList() : List.<SqlNode>of(SqlIdentifier.STAR)) {
            if (item instanceof SqlIdentifier name && name.isStar()) {
                condition.second.items().forEach(column -> values.add(column.value()));
            } else {
                values.add(planner.binder(inner, null)
                        .bind(item.getKind() == SqlKind.AS ? ((SqlCall) item).operand(0) : item));
            }
        }
        return values;
    }

    /** What a subquery reads. Inside an expression it is Calcite that has parsed it. */
    private Syntax.Source source(SqlNode query) {
        if (query instanceof SqlSelect select) {
            if (select.getFrom() == null
                    || select.getGroup() != null
                    || select.getHaving() != null
                    || select.getQualify() != null) {
                throw SqlException.at(query, SIMPLE);
            }
            return from(select.getFrom());
        }
        if (query.getKind() != SqlKind.VALUES) {
            throw SqlException.at(query, SIMPLE);
        }
        return from(query);
    }

    private static Syntax.Source from(SqlNode node) {
        if (node instanceof SqlIdentifier name) {
            return new Syntax.Named(name);
        }
        List<SqlNode> parts = node instanceof SqlCall call ? call.getOperandList() : List.of();
        return switch (node.getKind()) {
            case VALUES ->
                new Syntax.Values(
                        node,
                        parts.stream()
                                .map(row -> ((SqlCall) row).getOperandList())
                                .toList());
            case AS ->
                new Syntax.Aliased(
                        node,
                        from(parts.get(0)),
                        (SqlIdentifier) parts.get(1),
                        parts.stream().skip(2).map(SqlIdentifier.class::cast).toList());
            default -> throw SqlException.at(node, SIMPLE);
        };
    }
}
