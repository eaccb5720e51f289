package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Aggregate;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.type.SqlType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link Aggregate} whose inputs are still expressions. */
record AggregateCall(
        Aggregate.Kind kind,
        @Nullable Expr argument,
        @Nullable Expr filter,
        SqlType type,
        @Nullable Expr by,
        boolean distinct,
        boolean keepsNulls,
        @Nullable String constant) {

    Stream<Expr> inputs() {
        return Stream.of(argument, filter, by).flatMap(Stream::ofNullable);
    }

    Aggregate plan(StepInputs inputs) {
        return new Aggregate(
                kind,
                inputs.place(argument),
                inputs.place(filter),
                type,
                inputs.place(by),
                distinct,
                keepsNulls,
                constant);
    }

    String name(ExprText text) {
        return kind + "(" + (distinct ? "DISTINCT " : "") + (argument == null ? "*" : text.of(argument))
                + (by == null ? "" : ", " + text.of(by))
                + (constant == null ? "" : ", '" + constant + "'") + ")"
                + (keepsNulls ? " RESPECT NULLS" : "")
                + (filter == null ? "" : " FILTER (WHERE " + text.of(filter) + ")");
    }

    /** A stored sum means nothing without the scale of its argument, and AVG's own type does not tell that. */
    String shape(ExprText text) {
        SqlType held = argument == null || (kind == Aggregate.Kind.COUNT && !distinct) ? type : argument.type();
        return name(text) + " " + held + (by == null ? "" : " BY " + by.type());
    }
}
