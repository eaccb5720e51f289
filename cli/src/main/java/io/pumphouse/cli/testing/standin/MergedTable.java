package io.pumphouse.cli.testing.standin;

import io.pumphouse.engine.expression.Calculation;
import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Merge;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Origins;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does a database's part of a MERGE to rows in memory, with the engine's own expressions. */
final class MergedTable {
    private final List<Row> rows;
    private final List<Column> tableColumns;
    private final List<Column> joined;
    private final Calculation matches;
    private final @Nullable Calculation update;
    private final @Nullable Calculation insert;

    MergedTable(Merge merge, List<Column> incoming, List<Row> rows) {
        this.rows = rows;
        tableColumns = merge.columns();
        joined = Stream.concat(tableColumns.stream(), incoming.stream())
                .map(column -> Column.nullable(column.name(), column.type()))
                .toList();
        Expr sameKey = merge.keys().stream()
                .map(key -> condition(Operator.EQUAL, column(key.column()), key.value()))
                .reduce((first, second) -> condition(Operator.AND, first, second))
                .orElseThrow();
        matches = calculation(sameKey, List.of(), List.of());
        update = branch(merge.matched(), merge.updates());
        insert = branch(merge.unmatched(), merge.inserts());
    }

    void apply(Row incoming) {
        boolean matched = false;
        for (int i = 0; i < rows.size(); i++) {
            Batch pair = pair(rows.get(i).values(), incoming);
            if (matches.apply(pair).count() > 0) {
                matched = true;
                rows.set(i, result(update, pair).orElse(rows.get(i)));
            }
        }
        if (!matched) {
            Vector[] nulls = Vector.of(tableColumns);
            for (Vector value : nulls) {
                value.reserve(1);
                value.setNull(0);
            }
            result(insert, pair(nulls, incoming)).ifPresent(rows::add);
        }
    }

    private Optional<Row> result(@Nullable Calculation branch, Batch pair) {
        return Optional.ofNullable(branch)
                .map(calculation -> calculation.apply(pair))
                .filter(result -> result.count() > 0)
                .map(result -> Row.copyOf(tableColumns, result, 0));
    }

    private static Batch pair(Vector[] stored, Row incoming) {
        Vector[] values =
                Stream.concat(Stream.of(stored), Stream.of(incoming.values())).toArray(Vector[]::new);
        return Batch.dense(values, new long[] {incoming.rowtime()}, 1, Origins.NONE);
    }

    private @Nullable Calculation branch(@Nullable Expr condition, List<Merge.Assignment> assignments) {
        List<Expr> values = new ArrayList<>(
                IntStream.range(0, tableColumns.size()).mapToObj(this::column).toList());
        assignments.forEach(set -> values.set(
                set.column(),
                converted(typed(set.value()), tableColumns.get(set.column()).type())));
        return assignments.isEmpty() ? null : calculation(condition, values, tableColumns);
    }

    private Calculation calculation(@Nullable Expr condition, List<Expr> values, List<Column> results) {
        StepPlan pairs = new StepPlan.Scan("pairs", new QualifiedName("", ""), joined, List.of());
        FunctionContext noFunctions = new FunctionContext(() -> 0, 0, call -> {
            throw new IllegalStateException("a database calls no function");
        });
        return new Calculation(
                new StepPlan.Calc("merge", pairs, condition == null ? null : typed(condition), values, results),
                noFunctions,
                (input, row, message) -> {
                    throw new BadValueException(message);
                });
    }

    private Expr column(int place) {
        return new Expr.ColumnRef(place, joined.get(place).type());
    }

    private static Expr condition(Operator operator, Expr first, Expr second) {
        return new Expr.Call(operator, List.of(first, second), SqlType.BOOLEAN);
    }

    /** The plan leaves implicit conversions to the database, and the engine needs them spelled out. */
    private static Expr typed(Expr value) {
        if (!(value instanceof Expr.Call call)) {
            return value;
        }
        List<Expr> operands = call.operands().stream().map(MergedTable::typed).toList();
        List<Expr> converted = IntStream.range(0, operands.size())
                .mapToObj(place -> converted(operands.get(place), wanted(call, operands, place)))
                .toList();
        return new Expr.Call(call.operator(), converted, call.type());
    }

    private static SqlType wanted(Expr.Call call, List<Expr> operands, int place) {
        SqlType own = operands.get(place).type();
        return switch (call.operator()) {
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, IS_DISTINCT_FROM, IN ->
                operands.stream().map(Expr::type).reduce(own, MergedTable::wider);
            case CASE -> place % 2 == 1 || place == operands.size() - 1 ? call.type() : own;
            case COALESCE, GREATEST, LEAST -> call.type();
            case CONCAT -> own.kind().isText() || own.kind().isBinary() ? own : SqlType.VARCHAR;
            default -> call.type().kind().isFloating() ? call.type() : own;
        };
    }

    private static SqlType wider(SqlType first, SqlType second) {
        if (first.equals(second)) {
            return first;
        }
        if (first.kind().isFloating() || second.kind().isFloating()) {
            return SqlType.DOUBLE;
        }
        if (first.kind().isInteger() || first.kind() == TypeKind.DECIMAL) {
            return SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, Math.max(first.scale(), second.scale()));
        }
        return Collections.max(
                List.of(first, second), Comparator.comparing(SqlType::kind).thenComparingInt(SqlType::precision));
    }

    private static Expr converted(Expr value, SqlType type) {
        return value.type().equals(type) ? value : new Expr.Call(Operator.CONVERT, List.of(value), type);
    }
}
