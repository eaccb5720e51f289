package io.pumphouse.planner.change;

import io.pumphouse.planner.api.Footprint;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.resolve.ResolvedMember;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether a member's stored state and positions would carry over to a new footprint. */
final class StateLoss {
    private StateLoss() {}

    /** A pump that has {@code neverRead} has no positions to lose. The pod checks again, in case that is out of date. */
    static Optional<Problem> of(ResolvedMember member, Footprint next, MemberHistory history, boolean neverRead) {
        Footprint last = history.footprint();
        if (last == null || !history.keepsStateAt(member.plan().epoch())) {
            return Optional.empty();
        }
        boolean pump = member.id().kind() == ResourceKind.PUMP;
        if (!last.runtime().equals(next.runtime())) {
            return Optional.of(problem(
                    "its state is in runtime " + last.runtime() + ", not " + next.runtime(),
                    history,
                    pump ? "runtime" : "stream"));
        }
        Optional<String> loss = last.inputs().stream()
                .filter(input -> !input.isNative() && !neverRead)
                .flatMap(input -> lostPosition(input, next).stream())
                .findFirst();
        if (loss.isEmpty()
                && !next.shapes().entrySet().containsAll(last.shapes().entrySet())) {
            loss = Optional.of("its open windows were made with another window, other keys or other aggregates");
        }
        return loss.map(cause -> problem(cause, history, "sql"));
    }

    private static Optional<String> lostPosition(Footprint.End last, Footprint next) {
        // A position belongs to the data, whatever the stream is called.
        if (next.inputs().stream()
                .anyMatch(input -> Objects.equals(input.connector(), last.connector())
                        && input.identity().equals(last.identity()))) {
            return Optional.empty();
        }
        String position = "its position in " + last.stream();
        Optional<Footprint.End> same = next.inputs().stream()
                .filter(input -> input.stream().equals(last.stream()))
                .findFirst();
        if (same.isEmpty()) {
            return Optional.of(position + " has no use once it reads another stream");
        }
        if (!Objects.equals(last.connector(), same.get().connector())) {
            return Optional.of(position + " is for the " + last.connector() + " connector");
        }
        Map<String, String> identity = same.get().identity();
        return Stream.concat(last.identity().keySet().stream(), identity.keySet().stream())
                .filter(option -> !Objects.equals(last.identity().get(option), identity.get(option)))
                .min(Comparator.naturalOrder())
                .map(option -> position + " is for another " + option);
    }

    private static Problem problem(String cause, MemberHistory history, String field) {
        return Problem.at(
                Reason.STATE_WOULD_BE_LOST,
                "state would be lost: " + cause + "; undo the change, or set epoch: " + (history.epoch() + 1)
                        + " to start afresh",
                field);
    }
}
