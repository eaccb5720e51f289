package io.pumphouse.planner.resolve;

import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import java.util.List;
import java.util.stream.Stream;

/**
 * The options that one resource sets, lowest first.
 *
 * @param incomplete a Secret or ConfigMap could not be read, so there may be more
 * @param accepted the resource is as it was last accepted, so only its Secrets can have changed
 */
record Layer(List<Setting> settings, boolean incomplete, boolean accepted) {
    static final Layer EMPTY = new Layer(List.of(), false, false);

    Layer above(List<Setting> lower) {
        return new Layer(Stream.concat(lower.stream(), settings.stream()).toList(), incomplete, accepted);
    }

    /** A Secret has no earlier version to fall back on, so a stray key added to one must not stop what runs. */
    void reportUnknown(Setting setting, String message, Findings findings) {
        Problem problem = setting.problem(Reason.INVALID_OPTION, message);
        if (accepted && setting.isFromSecret()) {
            findings.warn(problem);
        } else {
            findings.error(problem);
        }
    }
}
