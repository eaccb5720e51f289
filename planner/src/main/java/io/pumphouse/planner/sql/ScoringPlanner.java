package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Scoring;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the table functions that take the numbers of each row as a point. */
final class ScoringPlanner {
    private static final int MOST_COORDINATES = 100;

    /** About 300 MB of heap: the default forest, for 30 columns in shingles of 30. */
    private static final long MOST_FOREST_VALUES = 25_000_000;

    private static final Column SCORE = Column.nullable("ANOMALY_SCORE", SqlType.DOUBLE);
    private static final Column EXPLANATION = Column.nullable("ANOMALY_EXPLANATION", SqlType.VARCHAR);

    private final Relation cursor;
    private final TableArguments arguments;
    private final List<Relation.Item> coordinates;

    ScoringPlanner(Relation cursor, TableArguments arguments) {
        this.cursor = cursor;
        this.arguments = arguments;
        coordinates = cursor.columns().stream()
                .filter(item -> Types.isNumber(item.value().type())
                        && item.value().type().kind() != TypeKind.DECIMAL)
                .toList();
        if (coordinates.isEmpty() || coordinates.size() > MOST_COORDINATES) {
            throw SqlException.at(
                    arguments.where,
                    "the cursor must have 1 to " + MOST_COORDINATES + " columns of integers, REAL or DOUBLE, and has "
                            + coordinates.size() + "; a DECIMAL counts once you CAST it AS DOUBLE");
        }
    }

    Relation forest(boolean explains) {
        int trees = arguments.wholeOr(100, 1, 1_000);
        int sampleSize = arguments.wholeOr(256, 10, 1_000);
        int timeDecay = arguments.wholeOr(100_000, 1, Integer.MAX_VALUE);
        int shingleSize = arguments.wholeOr(1, 1, 30);
        if ((long) trees * sampleSize * shingleSize * coordinates.size() > MOST_FOREST_VALUES) {
            throw SqlException.at(
                    arguments.where,
                    "the forest is too large: trees * subSampleSize * shingleSize * " + coordinates.size()
                            + " numeric columns may be at most " + MOST_FOREST_VALUES);
        }
        List<String> names = coordinates.stream()
                .filter(item -> explains)
                .map(Relation.Item::name)
                .toList();
        if (names.stream().distinct().count() < names.size()) {
            throw SqlException.at(arguments.where, "two numeric columns of the cursor have one name; rename one");
        }
        return plan(
                new Scoring.Forest(trees, sampleSize, timeDecay, shingleSize, names, arguments.flagOr(false)),
                "RANDOM_CUT_FOREST(" + trees + ", " + sampleSize + ", " + timeDecay + ", " + shingleSize + ")",
                explains ? List.of(SCORE, EXPLANATION) : List.of(SCORE));
    }

    /** Only points are stored, so they outlast a change to what is made of them. */
    Relation hotspots() {
        int rows = arguments.whole(2, 1_000);
        return plan(
                new Scoring.Hotspots(rows, arguments.positive(), arguments.whole(2, rows)),
                "HOTSPOTS",
                List.of(Column.nullable("HOTSPOTS_RESULT", SqlType.VARCHAR)));
    }

    private Relation plan(Scoring.Model model, String modelShape, List<Column> results) {
        List<Expr> values = coordinates.stream().map(Relation.Item::value).toList();
        Carried carried = Carried.keepingRowtime(cursor, values);
        StepPlan rows = carried.inOrder(List.of(), arguments.where);
        StepPlan step = new Scoring(
                cursor.stepId("model"),
                rows,
                values.stream().map(carried::place).toList(),
                model,
                Stream.concat(rows.columns().stream(), results.stream()).toList(),
                values.stream().map(carried::text).collect(Collectors.joining(", ", modelShape + " of ", "")));
        return carried.withResults(step, Names.of(results), arguments.where);
    }
}
