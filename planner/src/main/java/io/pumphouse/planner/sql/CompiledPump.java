package io.pumphouse.planner.sql;

import java.util.List;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.StepPlan;

/** @param query gives exactly the columns of the target */
public record CompiledPump(QualifiedName target, List<QualifiedName> sources, StepPlan query) {}
