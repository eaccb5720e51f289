package io.pumphouse.model.catalog;

import io.pumphouse.model.type.SqlType;
import java.util.List;

/** One signature of a scalar function. Arguments are cast to the parameter types; a NULL argument gives NULL. */
public record FunctionSpec(String name, List<SqlType> parameters, SqlType result, String description) {}
