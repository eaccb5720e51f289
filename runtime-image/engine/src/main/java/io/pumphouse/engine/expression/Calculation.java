package io.pumphouse.engine.expression;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.ExprText;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter and its projections, compiled to one loop. A column that passes through is shared, not copied. */
public final class Calculation {
    private static final int LONGEST_SHOWN = 200;
    private static final int CONDITION = -1;

    /** Takes a row that an expression failed on. */
    public interface Failures {
        void fail(Batch input, int row, String message);
    }

    private final StepPlan.Calc plan;
    private final Failures failures;
    /** An earlier step computed a column from a secret. */
    private final boolean inputHoldsSecret;

    private final Vector[] results;
    /** For each result, the input column that it is, or -1 if it is computed. */
    private final int[] shared;

    private final List<Vector> scratch;
    private final @Nullable RowLoop loop;
    private final Map<Integer, String> descriptions = new HashMap<>();
    private int[] kept = new int[0];

    public Calculation(StepPlan.Calc plan, FunctionContext context, Failures failures) {
        this.plan = plan;
        this.failures = failures;
        inputHoldsSecret = plan.input()
                .tree()
                .anyMatch(step -> step instanceof StepPlan.Calc calc
                        && calc.projections().stream().anyMatch(Calculation::holdsSecret));
        results = Vector.of(plan.columns());
        shared = plan.projections().stream().mapToInt(Calculation::sharedColumn).toArray();
        LoopSource source = new LoopSource();
        List<Expr> roots = Stream.concat(Stream.ofNullable(plan.condition()), plan.projections().stream())
                .toList();
        List<String> statements = statements(plan, shared, results, new ExprCode(source, context, roots));
        loop = statements.isEmpty() ? null : source.load(source.method(statements, "true"));
        scratch = source.scratchVectors();
    }

    private static int sharedColumn(Expr expr) {
        if (expr instanceof Expr.Call call
                && (call.operator() == Operator.CONVERT || call.operator() == Operator.CAST)
                && ExprCode.holdsAlike(call.operands().get(0).type(), call.type())) {
            return sharedColumn(call.operands().get(0));
        }
        return expr instanceof Expr.ColumnRef column ? column.index() : -1;
    }

    private static List<String> statements(StepPlan.Calc plan, int[] shared, Vector[] results, ExprCode code) {
        LoopSource source = code.source;
        List<String> statements = new ArrayList<>();
        Expr condition = plan.condition();
        if (condition != null) {
            statements.add("part = " + CONDITION + "; if (!" + LogicCode.holds(code.of(condition)) + ") return false;");
        }
        for (int i = 0; i < results.length; i++) {
            Column column = plan.columns().get(i);
            Expr projection = plan.projections().get(i);
            if (shared[i] < 0) {
                statements.add("part = " + i + "; "
                        + NestedCode.store(
                                code.of(projection), source.constant(column), source.constant(results[i]), "r"));
            } else if (!column.nullable()
                    && plan.input().columns().get(shared[i]).nullable()) {
                statements.add("if (%s) { part = %s; %s.setNull(%s, null, r); }"
                        .formatted(code.of(projection).isNull(), i, ExprCode.OPERATIONS, source.constant(column)));
            }
        }
        return statements;
    }

    /** The result is valid until the next call, and for no longer than the input. */
    public Batch apply(Batch input) {
        for (int i = 0; i < results.length; i++) {
            if (shared[i] >= 0) {
                results[i] = input.columns()[shared[i]];
            } else {
                results[i].reset();
                results[i].reserve(input.extent());
            }
        }
        if (loop == null) {
            return input.withColumns(results);
        }
        scratch.forEach(Vector::reset);
        if (kept.length < input.count()) {
            kept = new int[input.count()];
        }
        loop.columns = input.columns();
        loop.rowtimes = input.rowtimes();
        int count = loop.run(
                input.rows(),
                input.count(),
                kept,
                (row, part, cause) -> failures.fail(input, row, message(part, cause)));
        return input.withColumns(results).select(kept, count);
    }

    /** A cause may quote the value, which could be a secret in a form that no mask knows. */
    private String message(int part, BadValueException cause) {
        Expr expr = part == CONDITION
                ? requireNonNull(plan.condition())
                : plan.projections().get(part);
        return descriptions.computeIfAbsent(part, this::describe) + ": "
                + (inputHoldsSecret || holdsSecret(expr)
                        ? "it failed, and the cause is hidden because it uses a secret"
                        : cause.getMessage());
    }

    private static boolean holdsSecret(Expr expr) {
        return (expr instanceof Expr.Literal literal && literal.secretVariable() != null)
                || expr.children().stream().anyMatch(Calculation::holdsSecret);
    }

    private String describe(int part) {
        ExprText writer = new ExprText(plan.input().columns());
        String text;
        if (part == CONDITION) {
            text = "the condition " + writer.of(requireNonNull(plan.condition()));
        } else {
            String name = plan.columns().get(part).name();
            String expression = writer.of(plan.projections().get(part));
            text = name.equals(expression) ? name : name + " = " + expression;
        }
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    }
}
