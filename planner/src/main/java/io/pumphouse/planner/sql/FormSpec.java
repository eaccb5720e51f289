package io.pumphouse.planner.sql;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the reference says of an operator, or of a function whose types follow from its arguments.
 *
 * @param example an expression, {@code =>}, and its result as text
 */
public record FormSpec(String topic, String syntax, String description, String example) {
    public static List<FormSpec> all() {
        return Stream.concat(OperatorForms.ALL.stream(), NamedForms.specs()).toList();
    }
}
