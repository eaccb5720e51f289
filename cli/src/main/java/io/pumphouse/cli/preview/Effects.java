package io.pumphouse.cli.preview;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.cli.cluster.Mentions;
import io.pumphouse.cli.cluster.Standing;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares two plannings, member by member. */
final class Effects {
    /** Is in the message of a held edit, and of each member that uses one. */
    private static final String LAST_ACCEPTED = "the last accepted spec";

    private final LiveResources live;
    private final Set<ResourceId> given;
    private final Outcome before;
    private final Outcome after;
    private final Map<MemberId, PipelinePlan> oldPipelines;
    private final Map<MemberId, PipelinePlan> newPipelines;

    Effects(LiveResources live, Set<ResourceId> given, Outcome before, Outcome after) {
        this.live = live;
        this.given = given;
        this.before = before;
        this.after = after;
        oldPipelines = pipelines(before);
        newPipelines = pipelines(after);
    }

    private static Map<MemberId, PipelinePlan> pipelines(Outcome outcome) {
        Map<MemberId, PipelinePlan> byMember = new HashMap<>();
        outcome.plans().values().stream()
                .flatMap(plan -> plan.pipelines().stream())
                .forEach(pipeline -> pipeline.members().forEach(member -> byMember.put(member.id(), pipeline)));
        return byMember;
    }

    /** The second planning, without what it says only for want of knowledge. */
    Outcome believed() {
        Map<ResourceId, Verdict> verdicts = new TreeMap<>(after.verdicts());
        verdicts.replaceAll((id, verdict) -> {
            List<Problem> errors = errors(id).stream()
                    .filter(error -> error.reason() != Reason.STATE_WOULD_BE_LOST
                            || Stream.concat(Stream.of(id), Mentions.in(error.message()).stream())
                                    .noneMatch(this::runsEarlierSpec))
                    .toList();
            return new Verdict(
                    errors.isEmpty() && !verdict.errors().isEmpty() ? Verdict.Standing.VALID : verdict.standing(),
                    verdict.reason(),
                    verdict.message(),
                    errors,
                    // Secrets that are not at hand have notes of their own.
                    verdict.warnings().stream()
                            .filter(warning -> !warning.message().startsWith("Secret ")
                                    || warning.reason() != Reason.MISSING_REFERENCE)
                            .toList(),
                    verdict.options(),
                    verdict.member());
        });
        return new Outcome(
                after.plans(),
                after.runtimes(),
                verdicts,
                after.accepted(),
                after.writebacks(),
                after.listeners(),
                null);
    }

    /** An error that the cluster's own spec gets too, though the operator found that ready, is one of missing knowledge. */
    private List<Problem> errors(ResourceId id) {
        CustomResource<?, ?> old = live.declared.get(id);
        List<Problem> disproved =
                old != null && Standing.of(old).ready() ? verdict(before, id).errors() : List.of();
        return verdict(after, id).errors().stream()
                .filter(error -> !live.isBlindSpot(error) && !disproved.contains(error))
                .toList();
    }

    /** Leaves out those that nothing would happen to. */
    List<Effect> list() {
        return after.verdicts().keySet().stream()
                .filter(ResourceId::isMember)
                .flatMap(id -> of(id).stream())
                .toList();
    }

    private Optional<Effect> of(ResourceId id) {
        Verdict verdict = verdict(after, id);
        CustomResource<?, ?> old = live.declared.get(id);
        boolean differs = !verdict.equals(before.verdicts().get(id)) || reloads(id);
        if (!differs && !given.contains(id)) {
            return Optional.empty();
        }
        List<Problem> errors = errors(id);
        String holding = old == null ? "" : Standing.of(old).message();
        if (!errors.isEmpty() && errors.get(0).reason() != Reason.STATE_WOULD_BE_LOST) {
            boolean onlyHeld = errors.get(0).reason() == Reason.REWIND_FEEDS_WINDOW;
            return effect(
                    id,
                    onlyHeld ? Effect.Kind.HELD : Effect.Kind.INVALID,
                    errors.get(0).describe()
                            + (verdict.standing() == Verdict.Standing.EDIT_HELD
                                    ? "; the last accepted spec stays in force"
                                    : ""));
        }
        if (errors.isEmpty() && !verdict.errors().isEmpty()) {
            return effect(id, Effect.Kind.UNKNOWN, "it needs something that you may not read");
        }
        if (old == null) {
            return effect(id, Effect.Kind.CREATED, "it is not in the cluster yet");
        }
        MemberHistory was = requireNonNull(before.accepted().members().get(id));
        if (was.hasRun() && requireNonNull(after.accepted().members().get(id)).epoch() > was.epoch()) {
            return effect(
                    id,
                    Effect.Kind.RESTARTED,
                    "its epoch is raised, so its state and the rows that wait for it are dropped");
        }
        // Then the spec in force is one that only the operator has.
        if (runsEarlierSpec(id) || (was.hasRun() && was.footprint() == null)) {
            return !differs
                    ? effect(id, runsEarlierSpec(id) ? Effect.Kind.HELD : Effect.Kind.INVALID, "as now: " + holding)
                    : effect(
                            id,
                            Effect.Kind.UNKNOWN,
                            "its state is of an earlier spec, which only the operator has; going back to that keeps it");
        }
        Optional<Problem> held = Stream.concat(
                        errors.stream(),
                        verdict.warnings().stream()
                                .filter(warning -> warning.message().contains(LAST_ACCEPTED)))
                .findFirst();
        if (held.isPresent()) {
            return effect(
                    id,
                    Effect.Kind.HELD,
                    held.get().reason() + ": " + held.get().message());
        }
        return reloads(id)
                ? effect(
                        id,
                        Effect.Kind.KEPT,
                        was.hasRun()
                                ? "its pipeline reloads, with its state and positions"
                                : "it has not run, so it has no state to lose")
                : Optional.empty();
    }

    private boolean runsEarlierSpec(ResourceId id) {
        CustomResource<?, ?> old = live.declared.get(id);
        return old != null && Standing.of(old).message().contains(LAST_ACCEPTED);
    }

    private boolean reloads(ResourceId id) {
        return !Objects.equals(oldPipelines.get(id.member()), newPipelines.get(id.member()));
    }

    private static Optional<Effect> effect(ResourceId id, Effect.Kind kind, String message) {
        return Optional.of(Effect.of(id, kind, message));
    }

    private static Verdict verdict(Outcome outcome, ResourceId id) {
        return requireNonNull(outcome.verdicts().get(id));
    }
}
