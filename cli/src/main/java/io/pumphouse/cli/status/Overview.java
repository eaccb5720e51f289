package io.pumphouse.cli.status;

import java.util.Comparator;
import java.util.List;

/**
 * The members of a namespace or a cluster.
 *
 * @param attention what is wrong with them or with any other resource, each cause once
 */
public record Overview(List<Examination> members, List<Cause> attention) {
    public Overview {
        // Any quiet source holds time, so that comes after what is surely wrong.
        attention = attention.stream()
                .sorted(Comparator.comparing(cause -> cause.reason().equals("Time")))
                .toList();
    }
}
