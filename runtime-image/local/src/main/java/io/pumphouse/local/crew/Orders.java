package io.pumphouse.local.crew;

import io.pumphouse.model.MemberId;
import java.util.Map;
import java.util.Set;

/**
 * The answer to a task's {@link Status}.
 *
 * @param storedRound the last that is durable; rounds count barriers from 1
 * @param feeding the pumps whose sources may be read
 * @param closed by edge, how far its aggregate had closed in that round
 */
public record Orders(long storedRound, Set<MemberId> feeding, Map<Integer, Long> closed) {
    public static final Orders WAIT = new Orders(0, Set.of(), Map.of());
}
