package io.pumphouse.planner.sql;

/** Plans a table function in FROM. */
final class TableFunctionPlanner {
    private final QueryPlanner planner;

    TableFunctionPlanner(QueryPlanner planner) {
        this.planner = planner;
    }

    Relation plan(Syntax.TableFunction call, Environment environment) {
        if (call.cursor() != null) {
            planner.query(call.cursor(), environment);
        }
        throw SqlException.notSupported(call.where(), "a table function");
    }
}
