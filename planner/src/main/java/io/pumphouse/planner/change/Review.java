package io.pumphouse.planner.change;

import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.ResolvedMember;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides which edits to hold. It starts from every resource as it is now, so edits that only work together pass as soon
 * as the last one arrives. Then it puts back accepted versions, as few as will do, until nothing that ran is broken.
 */
final class Review {
    private final Inputs inputs;
    private final Histories histories;
    private final Map<ResourceId, List<Problem>> held = new HashMap<>();
    private Trial trial;

    Review(Inputs inputs, Histories histories) {
        this.inputs = inputs;
        this.histories = histories;
        this.trial = new Trial(inputs, histories, id -> false);
    }

    Decision decide() {
        while (true) {
            int count = held.size();
            if (!inputs.edited().isEmpty()) {
                holdBadEdits();
            }
            if (held.size() == count) {
                Layout layout = new Layout(trial);
                holdMisfits(layout);
                if (held.size() == count) {
                    holdEarlyEpochs();
                }
                if (held.size() == count) {
                    return new Decision(layout, held);
                }
            }
        }
    }

    /** Looks at each resource after those that it depends on. */
    private void holdBadEdits() {
        Stream<ResourceId> runtimes = inputs.ids().stream().filter(id -> id.kind() == ResourceKind.RUNTIME);
        for (ResourceId id :
                Stream.concat(runtimes, inputs.ids().stream()).distinct().toList()) {
            if (isOpen(id) || isRunning(id)) {
                List<Problem> errors = trial.errors(id);
                if (!errors.isEmpty()) {
                    mend(
                            id,
                            errors,
                            isRunning(id),
                            candidate -> candidate.errors(id).isEmpty());
                }
            }
        }
    }

    /** A pump that is refused may be why a writer is, so writers wait for a round in which no pump was put back. */
    private void holdMisfits(Layout layout) {
        int count = held.size();
        for (ResourceId id : layout.misfits()) {
            // A member that is refused though it is as before is not helped by holding anything.
            if ((id.kind() == ResourceKind.PUMP || held.size() == count) && !trial.isAsBefore(id)) {
                mend(id, layout.errors(id), true, candidate -> candidate.isAsBefore(id));
            }
        }
    }

    /**
     * An edit of a stream that loses state waits for each of its pumps to raise its epoch. One that is raised early must
     * wait too, or it would be spent on the old stream and have to be raised again.
     */
    private void holdEarlyEpochs() {
        for (ResourceId id : new TreeSet<>(inputs.edited())) {
            if (!isOpen(id) || !isRunning(id) || !trial.errors(id).isEmpty()) {
                continue;
            }
            ResolvedMember member = trial.resolver.member(id);
            Optional<ResourceId> awaited = member.links().dependencies().stream()
                    .filter(held::containsKey)
                    .findFirst();
            if (awaited.isPresent()
                    && member.plan().epoch() > histories.of(id).epoch()
                    && trialWith(Set.of(id)).errors(id).isEmpty()
                    && new Trial(inputs, histories, id::equals)
                            .errors(id).stream().anyMatch(error -> error.reason() == Reason.STATE_WOULD_BE_LOST)) {
                String message = "the new epoch takes effect together with the edit of " + awaited.get()
                        + ", which is held; its status says why";
                hold(id, List.of(Problem.at(Reason.STATE_WOULD_BE_LOST, message, "epoch")));
            }
        }
    }

    /** Holds the fewest edits that make a resource well again, or none if it is broken whatever is held. */
    private void mend(ResourceId id, List<Problem> errors, boolean mayHoldOthers, Predicate<Trial> isWell) {
        Trial before = trial;
        for (Set<ResourceId> edits : remedies(id, mayHoldOthers)) {
            if (isWell.test(trialWith(edits))) {
                edits.forEach(edit -> hold(edit, edit.equals(id) ? errors : blame(edit, id, errors, before)));
                return;
            }
        }
    }

    /** Sets of edits that might be to blame, smallest first. */
    private List<Set<ResourceId>> remedies(ResourceId id, boolean mayHoldOthers) {
        Set<ResourceId> own = isOpen(id) ? Set.of(id) : Set.of();
        Set<ResourceId> suspects = new TreeSet<>();
        if (mayHoldOthers) {
            // The accepted version of a stream may name another server than the current one.
            for (Trial versions :
                    List.of(trial, trialWith(own), new Trial(inputs, histories, inputs.edited()::contains))) {
                versions.resolver.member(id).links().dependencies().stream()
                        .filter(this::isOpen)
                        .forEach(suspects::add);
            }
        }
        Set<Set<ResourceId>> remedies = new LinkedHashSet<>(List.of(own));
        for (Set<ResourceId> base : List.of(Set.<ResourceId>of(), own)) {
            suspects.forEach(suspect -> remedies.add(union(base, Set.of(suspect))));
            remedies.add(union(base, suspects));
        }
        return remedies.stream().filter(edits -> !edits.isEmpty()).toList();
    }

    /** What to tell the author of an edit that breaks a member. */
    private static List<Problem> blame(ResourceId edit, ResourceId member, List<Problem> errors, Trial trial) {
        List<Problem> own = trial.resolver.member(member).links().errorsOf(edit);
        if (!own.isEmpty()) {
            return own;
        }
        Problem first = errors.get(0);
        boolean telling = first.reason() == Reason.STATE_WOULD_BE_LOST
                || first.reason() == Reason.CYCLE
                || first.reason() == Reason.PORT_TAKEN;
        return List.of(Problem.at(
                telling ? first.reason() : Reason.BREAKS_DEPENDENTS,
                "it would break " + member + ", so change or stop that too. There, " + first.describe()));
    }

    private static Set<ResourceId> union(Set<ResourceId> some, Set<ResourceId> more) {
        Set<ResourceId> all = new TreeSet<>(some);
        all.addAll(more);
        return all;
    }

    private Trial trialWith(Set<ResourceId> alsoHeld) {
        return new Trial(inputs, histories, id -> alsoHeld.contains(id) || held.containsKey(id));
    }

    private void hold(ResourceId id, List<Problem> errors) {
        held.put(id, errors);
        trial = new Trial(inputs, histories, Set.copyOf(held.keySet())::contains);
    }

    /** It has an edit that is not yet held. */
    private boolean isOpen(ResourceId id) {
        return inputs.edited().contains(id) && !held.containsKey(id);
    }

    /** Only a member that runs is reason to hold the edit of another resource. */
    private boolean isRunning(ResourceId id) {
        return id.isMember()
                && histories.of(id).hasRun()
                && inputs.accepted(id) != null
                && trial.resolver.member(id).started();
    }
}
