package io.pumphouse.planner.sql;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.StepPlan;
import java.util.List;

/** A planned INSERT. Its query gives exactly the columns of the target. */
public record CompiledPump(QualifiedName target, List<QualifiedName> sources, StepPlan query) {}
