package io.pumphouse.planner.admission;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.graph.Cycles;
import io.pumphouse.planner.graph.Node;
import io.pumphouse.planner.resolve.Findings;
import io.pumphouse.planner.resolve.Links;
import io.pumphouse.planner.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The review of one write. */
final class Hearing {
    private final Function<Resources, Resolver> resolvers;
    private final Write write;
    private final ResourceId id;
    private final Resources stored;
    private final Resources after;
    private final Resolver resolver;
    private final Discretion discretion;
    private final List<String> warnings = new ArrayList<>();
    private Wiring wiring;
    private @Nullable Wiring before;

    Hearing(Write write, Resources stored, Function<Resources, Resolver> resolvers, Wiring known) {
        this.resolvers = resolvers;
        wiring = known;
        this.write = write;
        this.id = write.id();
        this.stored = stored;
        after = with(write.resource());
        resolver = resolvers.apply(after);
        discretion = new Discretion(resolver, id.namespace());
    }

    Answer answer() {
        List<Problem> faults = newFaults();
        Findings findings = resolver.checked(id, Set.of()).findings();
        Stream.concat(findings.errors().stream(), findings.warnings().stream())
                .filter(problem -> !faults.contains(problem))
                .forEach(problem -> warnings.add(discretion.tell(problem)));
        if (!faults.isEmpty() && !write.wantsOnlyWarnings()) {
            return new Answer(faults.stream().map(Problem::describe).toList(), warnings, Set.of());
        }
        warnings.addAll(0, faults.stream().map(Problem::describe).toList());

        wiring = wiring.following(after, resolver);
        List<ResourceId> users = wiring.users(id);
        users.forEach(user -> warnOfErrors(user, wiring.errors(user)));
        return checkCycles(users);
    }

    /** The newest that it has worked out. */
    Wiring wiring() {
        return wiring;
    }

    /** One that the resource already has must not stand in the way of mending another. */
    private List<Problem> newFaults() {
        List<Problem> faults = ownFaults(write.resource(), resolver);
        CustomResource<?, ?> old = write.old();
        if (faults.isEmpty() || old == null) {
            return faults;
        }
        List<Problem> known = ownFaults(old, resolvers.apply(with(old)));
        return faults.stream()
                .filter(fault -> known.stream().noneMatch(each -> OwnFaults.same(each, fault)))
                .toList();
    }

    private List<Problem> ownFaults(CustomResource<?, ?> resource, Resolver amongOthers) {
        return new OwnFaults(id, resolvers.apply(Resources.of(List.of(resource))), amongOthers).list();
    }

    private void warnOfErrors(ResourceId user, List<Problem> errors) {
        if (user.equals(id)) {
            errors.forEach(error -> warnings.add(discretion.tell(error)));
        } else if (!errors.isEmpty()
                && write.old() != null
                && discretion.shows(user)
                && before().errors(user).isEmpty()) {
            warnings.add("it would break " + user + ": " + discretion.tell(errors.get(0)));
        }
    }

    private Answer checkCycles(List<ResourceId> users) {
        boolean told = false;
        for (ResourceId user : users) {
            // The pumps of another namespace are not to veto a write, nor to be heard of.
            List<Node> loop = discretion.shows(user) ? wiring.loopThrough(user) : List.of();
            if (loop.isEmpty()) {
                continue;
            }
            String cycle = Cycles.problem(loop, discretion::shows).describe();
            Set<ResourceId> grounds = new TreeSet<>();
            loop.forEach(node -> grounds.addAll(wiring.needs(node.id())));
            grounds.remove(id);
            if (before().loopThrough(user).isEmpty() && !mayBePassing(loop, grounds)) {
                String advice = ". If a change that is still to come breaks it, make that one first, or annotate"
                        + " this resource with " + Write.ADMISSION + "=warn";
                return new Answer(List.of(isClosedAlone(loop) ? cycle : cycle + advice), distinctWarnings(), grounds);
            }
            if (!told) {
                warnings.add(0, cycle);
                told = true;
            }
        }
        return Answer.allowing(distinctWarnings());
    }

    /** Whether the cycle is no reason to refuse, since this write may be one step of a change that ends with none. */
    private boolean mayBePassing(List<Node> loop, Set<ResourceId> grounds) {
        if (isClosedAlone(loop)) {
            return false;
        }
        // Other pipelines wait for a new server or runtime too.
        boolean foundation = write.old() == null && !id.isMember() && id.kind() != ResourceKind.STREAM;
        // A dry run of several edits stores none, so each is tried against the others' old versions.
        boolean diff = write.dryRun() && write.old() != null;
        return foundation
                || diff
                || grounds.stream()
                        .filter(discretion::shows)
                        .map(after.declared()::get)
                        .anyMatch(other -> other != null && AppliedSets.together(write.resource(), other));
    }

    /** A pump that writes a stream which it reads. */
    private boolean isClosedAlone(List<Node> loop) {
        if (id.kind() != ResourceKind.PUMP || loop.size() > 1) {
            return false;
        }
        Links links = resolver.member(id).links();
        return links.from().contains(links.into());
    }

    private List<String> distinctWarnings() {
        return warnings.stream().distinct().toList();
    }

    private Wiring before() {
        if (before == null) {
            Resources resources = with(write.old());
            before = wiring.following(resources, resolvers.apply(resources));
        }
        return before;
    }

    /** What is stored, with this version of the resource or none. */
    private Resources with(@Nullable CustomResource<?, ?> version) {
        Map<ResourceId, CustomResource<?, ?>> declared = new HashMap<>(stored.declared());
        declared.compute(id, (unused, any) -> version);
        return new Resources(declared, stored.configMaps(), stored.secrets());
    }
}
