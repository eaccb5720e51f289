package io.pumphouse.planner.sql;

import java.util.List;
import java.util.function.BiFunction;

/** Plans a table function in FROM. */
final class TableFunctionPlanner {
    /** @param required how many of the parameters, which follow the cursor, must be given */
    private record Signature(
            String name, int required, String parameters, BiFunction<Relation, TableArguments, Relation> planner) {}

    private static final List<Signature> SIGNATURES = List.of(
            new Signature("TOP_K_ITEMS_TUMBLING", 3, "column, k, seconds", RankPlanner::topItems),
            new Signature("COUNT_DISTINCT_ITEMS_TUMBLING", 2, "column, seconds", RankPlanner::countItems),
            new Signature(
                    "GROUP_RANK",
                    6,
                    "rankBy, rankOut, sortOrder, outputOrder, maxIdle, outputMax",
                    RankPlanner::groupRank),
            new Signature(
                    "RANDOM_CUT_FOREST",
                    0,
                    "trees, subSampleSize, timeDecay, shingleSize",
                    (cursor, arguments) -> new ScoringPlanner(cursor, arguments).forest(false)),
            new Signature(
                    "RANDOM_CUT_FOREST_WITH_EXPLANATION",
                    0,
                    "trees, subSampleSize, timeDecay, shingleSize, withDirectionality",
                    (cursor, arguments) -> new ScoringPlanner(cursor, arguments).forest(true)),
            new Signature(
                    "HOTSPOTS",
                    3,
                    "windowSize, scanRadius, minPoints",
                    (cursor, arguments) -> new ScoringPlanner(cursor, arguments).hotspots()));

    private final QueryPlanner planner;

    TableFunctionPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    Relation plan(Syntax.TableFunction call, Environment environment) {
        String name = call.name().names.get(call.name().names.size() - 1);
        Signature signature = SIGNATURES.stream()
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> SqlException.at(call.where(), unknown(name)));
        List<String> parameters = List.of(signature.parameters().split(", "));
        int given = call.arguments().size();
        if (call.cursor() == null || given < signature.required() || given > parameters.size()) {
            throw SqlException.at(
                    call.where(),
                    "write " + signature.name() + "(CURSOR(SELECT STREAM ...), " + signature.parameters() + ")");
        }
        Relation cursor = planner.query(call.cursor(), environment);
        if (FromPlanner.isTable(cursor)) {
            throw SqlException.at(call.cursor().where(), signature.name() + " reads a stream, and this is a table");
        }
        Binder binder = planner.binder(Scope.of(cursor, List.of(), "the cursor"), null);
        return signature
                .planner()
                .apply(cursor, new TableArguments(call.where(), parameters, call.arguments(), binder));
    }

    private static String unknown(String name) {
        List<String> names = SIGNATURES.stream().map(Signature::name).toList();
        return "no table function " + SqlException.shortened(name)
                + UdxAdvice.of(name).map(advice -> "; " + advice).orElseGet(() -> Names.hint(name, names, "there are"));
    }
}
