package io.pumphouse.model.report;

import io.pumphouse.model.MemberId;
import java.util.Map;

/**
 * The identity of a runtime's state. The operator keeps the newest outside the volume and hands it to each new pod, which
 * can then tell an empty or older volume from its own.
 *
 * @param sequence grows with each checkpoint that stored something
 * @param epochs the members that have state, and the epoch of each
 */
public record StateMark(String id, long sequence, Map<MemberId, Long> epochs) {
    /** Where a pod has its state, which no data volume may show or hide. */
    public static final String DIRECTORY = "/var/lib/pumphouse";
}
