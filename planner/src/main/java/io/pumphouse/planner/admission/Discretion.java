package io.pumphouse.planner.admission;

import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.resolve.Resolver;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps from the applicant what other namespaces have not shared with its own, down to whether it exists. */
record Discretion(Resolver resolver, String namespace) {
    /** How every message names another object. */
    private static final Pattern MENTION = Pattern.compile(Arrays.stream(ResourceKind.values())
            .map(ResourceKind::toString)
            .collect(Collectors.joining("|", "(Secret|ConfigMap|", ") ([^\\s/]*)/[\\w.-]*")));

    boolean shows(ResourceId id) {
        return id.namespace().equals(namespace) || (!id.isMember() && resolver.isShared(id, namespace));
    }

    String tell(Problem problem) {
        if (MENTION.matcher(problem.message()).results().allMatch(this::shows)) {
            return problem.describe();
        }
        String message = "it needs something in another namespace that is missing, is broken, or lacks " + namespace
                + " in its sharedWith";
        return new Problem(problem.reason(), problem.field(), problem.line(), problem.column(), message).describe();
    }

    private boolean shows(MatchResult mention) {
        return switch (mention.group(1)) {
            case "Secret", "ConfigMap" -> mention.group(2).equals(namespace);
            default -> shows(ResourceId.parse(mention.group()));
        };
    }
}
