package io.pumphouse.planner.change;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Differences;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.Reach;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plans the namespaces that have changed, and those within their {@link Reach}. The others keep their last outcome. */
public final class Replanning {
    private Snapshot snapshot = Snapshot.NOTHING;
    private Map<String, Reach> reaches = Map.of();
    private Outcome outcome = Outcome.NOTHING;
    private Instant plannedAt = Instant.MIN;

    /** Takes what gives the inputs for planning some namespaces. */
    public Outcome plan(Resources resources, Accepted before, Instant now, Function<Set<String>, Inputs> inputsOf) {
        Snapshot next = Snapshot.of(resources);
        Histories histories = new Histories(before, now);
        Set<String> scope = new HashSet<>();
        next.namespacesChangedSince(snapshot).forEach(scope::add);
        Stream.concat(differences(outcome.accepted(), before), histories.expired())
                .forEach(id -> scope.add(id.namespace()));
        reaches.forEach((namespace, reach) -> {
            if (reach.isRestless() || now.isBefore(plannedAt)) {
                scope.add(namespace);
            }
        });

        // What a namespace reaches now is known only once it is planned, so the scope may have to grow.
        Map<String, Reach> found = new HashMap<>(reaches);
        widen(scope, found);
        Inputs inputs;
        Outcome part;
        Set<String> planned;
        do {
            planned = Set.copyOf(scope);
            inputs = inputsOf.apply(planned);
            histories.occupy(inputs);
            part = new Review(inputs, histories).decide().outcome(now);
            for (String namespace : planned) {
                Reach reach = inputs.reach(namespace);
                found.put(namespace, reach);
                reach.touchedSince(reaches.getOrDefault(namespace, new Reach(namespace)))
                        .forEach(scope::add);
            }
            widen(scope, found);
        } while (scope.size() > planned.size());
        inputs.forgetUnused();

        outcome = replace(outcome, scope, part);
        noteUnsettled(before, part, found);
        Set<String> inhabited = new HashSet<>();
        part.verdicts().keySet().forEach(id -> inhabited.add(id.namespace()));
        part.accepted().members().keySet().forEach(id -> inhabited.add(id.namespace()));
        found.entrySet()
                .removeIf(entry -> scope.contains(entry.getKey())
                        && !inhabited.contains(entry.getKey())
                        && !entry.getValue().isRestless());
        snapshot = next;
        reaches = found;
        plannedAt = now;
        return outcome;
    }

    /** An outcome can be kept only if it followed from the very histories that it leaves, and not from the time. */
    private void noteUnsettled(Accepted before, Outcome part, Map<String, Reach> found) {
        Stream<ResourceId> settling = part.accepted().members().entrySet().stream()
                .filter(member ->
                        part.planAgainAt() != null && member.getValue().settling() != null)
                .map(Map.Entry::getKey);
        Stream.concat(differences(before, outcome.accepted()), settling)
                .forEach(id -> found.computeIfAbsent(id.namespace(), Reach::new).keepPlanning());
    }

    @SuppressWarnings("ReferenceEquality") // The operator hands back what it was given.
    private static Stream<ResourceId> differences(Accepted earlier, Accepted later) {
        return earlier == later
                ? Stream.empty()
                : Stream.concat(
                        Differences.between(earlier.definitions(), later.definitions()).stream(),
                        Differences.between(earlier.members(), later.members()).stream());
    }

    private static void widen(Set<String> scope, Map<String, Reach> reaches) {
        Map<String, Reach> outside = new HashMap<>(reaches);
        outside.keySet().removeAll(scope);
        Deque<String> unvisited = new ArrayDeque<>(scope);
        while (!unvisited.isEmpty()) {
            String namespace = unvisited.remove();
            Reach reach = reaches.getOrDefault(namespace, new Reach(namespace));
            outside.entrySet()
                    .removeIf(other -> reach.draws(other.getValue())
                            && scope.add(other.getKey())
                            && unvisited.add(other.getKey()));
        }
    }

    private static Outcome replace(Outcome whole, Set<String> scope, Outcome part) {
        Splice<QualifiedName> byName = new Splice<>(scope, QualifiedName::namespace);
        Splice<ResourceId> byId = new Splice<>(scope, ResourceId::namespace);
        return new Outcome(
                byName.of(whole.plans(), part.plans()),
                byName.of(whole.runtimes(), part.runtimes()),
                byId.of(whole.verdicts(), part.verdicts()),
                new Accepted(
                        Accepted.VERSION,
                        byId.of(whole.accepted().definitions(), part.accepted().definitions()),
                        byId.of(whole.accepted().members(), part.accepted().members())),
                byName.of(whole.writebacks(), part.writebacks()),
                byName.of(whole.listeners(), part.listeners()),
                part.planAgainAt());
    }

    private record Splice<K>(Set<String> scope, Function<K, String> namespace) {
        <V> Map<K, V> of(Map<K, V> whole, Map<K, V> part) {
            Map<K, V> spliced = new TreeMap<>(whole);
            spliced.keySet().removeIf(key -> scope.contains(namespace.apply(key)));
            spliced.putAll(part);
            return spliced;
        }
    }
}
