package io.pumphouse.cli.cluster;

import io.pumphouse.model.MemberId;
import io.pumphouse.planner.api.ResourceId;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the resources that a message of the planner or of a pod names. */
public final class Mentions {
    private static final Pattern NAMED = Pattern.compile(
            "\\b(?:(ForeignServer|ForeignStream|PumpRuntime|Pump|SinkWriter) |(pump|writer)/)([a-z0-9-]+/[a-z0-9.-]*[a-z0-9])");

    private Mentions() {}

    /** In the order of the text. */
    public static List<ResourceId> in(String message) {
        return NAMED.matcher(message)
                .results()
                .map(match -> match.group(1) == null
                        ? ResourceId.of(MemberId.parse(match.group()))
                        : ResourceId.parse(match.group()))
                .distinct()
                .toList();
    }
}
