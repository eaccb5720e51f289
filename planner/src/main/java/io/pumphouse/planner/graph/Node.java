package io.pumphouse.planner.graph;

import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.ResourceId;
import java.util.Comparator;

/**
 * A pump or writer that has a place in a runtime.
 *
 * @param valid false if it is paused, and its footprint is the one that it last had
 */
public record Node(ResourceId id, Footprint footprint, boolean valid, boolean started, MemberHistory history) {
    /** In a conflict the later one gives way, so that what ran keeps running. */
    static final Comparator<Node> SENIORITY =
            Comparator.comparingInt(Node::rank).thenComparing(Node::id);

    private int rank() {
        if (footprint.isWiredLike(history.footprint())) {
            return valid && !history.paused() ? 0 : 1;
        }
        return history.footprint() == null ? 3 : 2;
    }
}
