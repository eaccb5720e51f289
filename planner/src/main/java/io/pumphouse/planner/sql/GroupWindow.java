package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.TimeWindows;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** The kinds of window that rows are grouped by. */
sealed interface GroupWindow {
    /** The name of the column that holds its start. */
    String name(ExprText text);

    /** The keys are results of {@link TimeKeys#onRowtime}, and are not among the step's keys */
    record Tumbling(TimeWindows windows, List<Expr> timeKeys) implements GroupWindow {
        @Override
        public String name(ExprText text) {
            return windows instanceof TimeWindows.Calendar calendar
                    ? "FLOOR(ROWTIME TO " + calendar.grain() + ")"
                    : list("WINDOW", timeKeys, text);
        }
    }

    /** A window lasts until one of these changes. They are monotonic, but do not follow from ROWTIME. */
    record Runs(List<Expr> monotonicKeys) implements GroupWindow {
        @Override
        public String name(ExprText text) {
            return list("MONOTONIC", monotonicKeys, text);
        }
    }

    record Sessions(SessionClause clause) implements GroupWindow {
        @Override
        public String name(ExprText text) {
            return clause.name(text);
        }
    }

    record Hop(long period, long length) implements GroupWindow {
        private static final int MOST_OVERLAP = 100_000;

        /** Reads the arguments of HOP, HOP_START or HOP_END. */
        static Hop of(SqlCall call, Binder binder, Relation input) {
            if (call.operandCount() != 3 || !input.isRowtime(binder.bind(call.operand(0)))) {
                throw SqlException.at(
                        call,
                        "write " + AggregateFunctions.nameOf(call) + "(ROWTIME, period, length), with two intervals");
            }
            SqlNode length = call.operand(2);
            Hop hop = new Hop(
                    WindowSizes.positiveInterval(call.operand(1), binder, "the period"),
                    WindowSizes.positiveInterval(length, binder, "the length"));
            if (hop.length < hop.period || hop.length / hop.period > MOST_OVERLAP) {
                throw SqlException.at(
                        length,
                        "the length, which comes last, must be from 1 to " + MOST_OVERLAP + " times the period");
            }
            return hop;
        }

        @Override
        public String name(ExprText text) {
            return "HOP(ROWTIME, " + StepInputs.duration(period) + ", " + StepInputs.duration(length) + ")";
        }
    }

    private static String list(String name, List<Expr> keys, ExprText text) {
        return keys.stream().map(text::of).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
