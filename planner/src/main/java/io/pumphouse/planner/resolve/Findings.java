package io.pumphouse.planner.resolve;

import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The errors and warnings of one resource, in the order found. */
public final class Findings {
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();

    void error(Reason reason, String message, String... path) {
        errors.add(Problem.at(reason, message, path));
    }

    void error(Problem problem) {
        errors.add(problem);
    }

    void warn(Problem problem) {
        warnings.add(problem);
    }

    void addAll(Findings other) {
        errors.addAll(other.errors);
        warnings.addAll(other.warnings);
    }

    public boolean isClean() {
        return errors.isEmpty();
    }

    public List<Problem> errors() {
        return List.copyOf(errors);
    }

    public List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    /** The first error, for the message of a resource that depends on this one. */
    String summary() {
        return errors.iterator().next().describe();
    }
}
