package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.SessionRule;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A {@link SessionRule} whose conditions are still expressions. */
record SessionClause(@Nullable Expr startWhen, @Nullable Expr endWhen, long timeout, boolean staggered) {
    static SessionClause of(Extensions.Session written, Binder binder) {
        SqlNode timeout = written.timeout();
        if (timeout == null) {
            throw SqlException.at(
                    written.where(),
                    "a session that never ended would be kept for ever; add TIMEOUT AFTER and an interval");
        }
        SqlNode start = written.startWhen();
        SqlNode end = written.endWhen();
        return new SessionClause(
                start == null ? null : binder.condition(start),
                end == null ? null : binder.condition(end),
                WindowSizes.positiveInterval(timeout, binder, "the timeout"),
                false);
    }

    Stream<Expr> inputs() {
        return Stream.of(startWhen, endWhen).flatMap(Stream::ofNullable);
    }

    SessionRule plan(StepInputs inputs) {
        return new SessionRule(inputs.place(startWhen), inputs.place(endWhen), timeout, staggered);
    }

    String name(ExprText text) {
        return (staggered ? "STAGGER " : "SESSION TIMEOUT AFTER ")
                + StepInputs.duration(timeout)
                + (startWhen == null ? "" : " START WHEN " + text.of(startWhen))
                + (endWhen == null ? "" : " END WHEN " + text.of(endWhen));
    }
}
