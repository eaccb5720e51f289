package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.Scalars;
import io.pumphouse.model.plan.SessionRule;
import io.pumphouse.spi.batch.Vector;

/** Tells which rows open and close sessions. */
record SessionEdges(SessionRule rule) {
    /** Whether the row begins a new session, given whether one is open. */
    boolean opens(boolean open, Vector[] columns, int row) {
        Integer startWhen = rule.startWhen();
        return startWhen == null ? !open : Scalars.isTrue(columns[startWhen], row);
    }

    boolean closes(Vector[] columns, int row) {
        Integer endWhen = rule.endWhen();
        return endWhen != null && Scalars.isTrue(columns[endWhen], row);
    }
}
