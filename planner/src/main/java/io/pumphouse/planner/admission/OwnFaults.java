package io.pumphouse.planner.admission;

import io.pumphouse.model.option.Direction;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.resolve.Resolver;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What no other resource can mend: the errors that a resource has both alone and among the others. */
record OwnFaults(ResourceId id, Resolver alone, Resolver amongOthers) {
    List<Problem> list() {
        List<Problem> faults = whenUsed(Set.of());
        // How a stream is used is up to its pumps.
        boolean servesOneWay = faults.isEmpty()
                || Arrays.stream(Direction.values())
                        .anyMatch(direction -> whenUsed(Set.of(direction)).isEmpty());
        return servesOneWay ? List.of() : faults;
    }

    private List<Problem> whenUsed(Set<Direction> used) {
        return alone.checked(id, used).findings().errors().stream()
                .filter(error -> !error.reason().isMissingReference())
                .filter(error ->
                        amongOthers.checked(id, used).findings().errors().contains(error))
                .toList();
    }

    /** An edit elsewhere in the text moves a fault, and leaves it the same. */
    static boolean same(Problem one, Problem other) {
        return one.field().equals(other.field()) && one.message().equals(other.message());
    }
}
