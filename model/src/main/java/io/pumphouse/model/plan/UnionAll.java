package io.pumphouse.model.plan;

import io.pumphouse.model.type.Column;
import java.util.List;

/** Passes on the rows of inputs that have the same types. Only the watermark waits for the slowest. */
public record UnionAll(String id, List<StepPlan> inputs, List<Column> columns) implements StepPlan {}
