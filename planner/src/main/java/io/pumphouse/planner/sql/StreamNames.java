package io.pumphouse.planner.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The streams that a statement seems to write and read, whether or not it compiles. */
public record StreamNames(@Nullable StreamName target, List<StreamName> sources) {}
