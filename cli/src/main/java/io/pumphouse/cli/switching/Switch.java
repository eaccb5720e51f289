package io.pumphouse.cli.switching;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Standing;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.Console;
import io.pumphouse.crds.RunState;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts or stops some members, in waves, so that no reader misses rows and none is left with a backlog. */
public final class Switch {
    /** A backlog that has not shrunk for this long waits for something else, such as a queue's reader. */
    private static final long STUCK_MILLIS = 15_000;

    private static final long CATCH_UP_MILLIS = 10_000;

    /**
     * What became of one member.
     *
     * @param changed its state was set, or in a dry run would be
     */
    public record Result(String resource, boolean changed, boolean ok, String outcome) {
        @Override
        public String toString() {
            return resource + " " + outcome;
        }
    }

    private record Backlog(long leastBytes, long sinceMillis) {}

    private final Inventory cluster;
    private final Topology topology;
    private final Set<ResourceId> chosen;
    private final boolean starts;
    private final Console console;
    private final List<List<Member>> waves = new ArrayList<>();
    private final Set<ResourceId> changed = new HashSet<>();
    private final Map<ResourceId, Backlog> backlogs = new HashMap<>();
    private long lastSetMillis;

    public Switch(Inventory cluster, Topology topology, Collection<Member> members, RunState wanted, Console console) {
        this.cluster = cluster;
        this.topology = topology;
        this.console = console;
        chosen = members.stream().map(Member::id).collect(Collectors.toSet());
        starts = wanted == RunState.STARTED;
        for (List<Member> wave : topology.feedersFirst()) {
            waves.add(
                    starts ? 0 : waves.size(),
                    wave.stream().filter(member -> chosen.contains(member.id())).toList());
        }
    }

    public List<Result> rehearse() {
        warn();
        return inOrder()
                .map(member -> differs(member) ? result(member, true, true, "would be " + word()) : already(member))
                .toList();
    }

    public List<Result> setOnly() {
        warn();
        inOrder().forEach(this::set);
        return inOrder()
                .map(member -> differs(member) ? result(member, true, true, "is set to be " + word()) : already(member))
                .toList();
    }

    public List<Result> carryOut(Duration timeout) {
        warn();
        Watch watch = new Watch(cluster, console, timeout);
        boolean inTime = true;
        for (List<Member> wave : waves) {
            inTime = inTime && (starts ? start(wave, watch) : stop(wave, watch));
        }
        if (!(inTime && watch.until(inOrder().toList(), this::settled, Switch::progress))) {
            console.tell("pumphouse: the time ran out; run the same command again to go on");
        }
        Topology now = cluster.topology();
        return inOrder()
                .map(member -> now.find(member.id())
                        .map(this::judge)
                        .orElseGet(() -> result(member, false, false, "was deleted")))
                .toList();
    }

    /** A reader that is Waiting may need its feeders, so only one that is Starting holds them back. */
    private boolean start(List<Member> wave, Watch watch) {
        wave.forEach(this::set);
        if (!watch.until(wave, member -> member.standing().observed(), Switch::progress)) {
            return false;
        }
        // The rest of a new pipeline must arrive before it is still.
        boolean gathering = cluster.topology().members().stream()
                .anyMatch(member -> chosen.contains(member.id())
                        && member.standing().reason().equals(Reason.SETTLING.toString()));
        List<Member> readers = wave.stream()
                .filter(member -> topology.feedersOf(member).stream()
                        .anyMatch(feeder -> chosen.contains(feeder.id()) && differs(feeder)))
                .toList();
        return gathering || watch.until(readers, member -> !member.standing().is("Starting"), Switch::progress);
    }

    private boolean stop(List<Member> wave, Watch watch) {
        List<Member> draining = wave.stream()
                .filter(member -> member.started()
                        && !topology.feedersOf(member).isEmpty()
                        && feederLeftRunning(member).isEmpty())
                .toList();
        if (!watch.until(
                draining,
                this::drained,
                member -> "it is taking its backlog of " + Console.count(member.backlogBytes(), "byte"))) {
            return false;
        }
        wave.forEach(this::set);
        return watch.until(wave, this::settled, Switch::progress);
    }

    /** Or it cannot take its backlog now, which then stays on the volume. */
    private boolean drained(Member member) {
        if (member.backlogBytes() == 0 || !member.standing().is("Running", "Starting")) {
            return true;
        }
        Backlog least = backlogs.merge(
                member.id(),
                new Backlog(member.backlogBytes(), Watch.nowMillis()),
                (old, now) -> now.leastBytes < old.leastBytes ? now : old);
        return Watch.nowMillis() - least.sinceMillis > STUCK_MILLIS;
    }

    /** Waiting longer would change nothing. */
    private boolean settled(Member member) {
        Standing standing = member.standing();
        boolean needsUser = standing.is("Invalid", "Failed")
                || (standing.is("Waiting")
                        && !Set.of("Waiting", Reason.SETTLING.toString()).contains(standing.reason()))
                || (starts && standing.is("Stopped") && !standing.ready());
        // One that was started before may have waited for another that was set just now, and its status may not show
        // that yet.
        boolean upToDate = changed.isEmpty()
                || changed.contains(member.id())
                || Watch.nowMillis() - lastSetMillis > CATCH_UP_MILLIS;
        return arrived(member) || (needsUser && upToDate) || differs(member);
    }

    private boolean arrived(Member member) {
        return !differs(member)
                && (starts
                        ? member.standing().is("Running", "Completed")
                        : member.standing().is("Stopped", "Invalid"));
    }

    private Result judge(Member member) {
        boolean set = changed.contains(member.id());
        Standing standing = member.standing();
        if (differs(member)) {
            return result(
                    member,
                    set,
                    false,
                    set
                            ? "was " + word() + ", and something has set it back"
                            : "is not " + word() + " yet, as its turn has not come");
        }
        if (!arrived(member)) {
            return result(member, set, false, "is set to be " + word() + ", but is " + standing.describe());
        }
        String rest = starts
                ? (standing.is("Running") && standing.ready() ? "" : "; it is " + standing.describe())
                : member.backlogBytes() == 0
                        ? ""
                        : "; " + Console.count(member.backlogBytes(), "byte")
                                + " of rows may wait on the volume for its next start";
        return result(member, set, true, (set ? "" : "was already ") + word() + rest);
    }

    private void set(Member member) {
        if (differs(member)) {
            cluster.client()
                    .resource(member.resource())
                    .patch(
                            new PatchContext.Builder()
                                    .withPatchType(PatchType.JSON_MERGE)
                                    .withFieldManager("kubectl-pumphouse")
                                    .build(),
                            "{\"spec\":{\"state\":\"" + (starts ? "Started" : "Stopped") + "\"}}");
            changed.add(member.id());
            lastSetMillis = Watch.nowMillis();
        }
    }

    private void warn() {
        inOrder().filter(this::differs).forEach(member -> {
            GitOps.manager(member.resource().getMetadata())
                    .ifPresent(tool -> console.tell("warning: " + tool + " manages " + label(member)
                            + ", and may undo this; to make it last, set spec.state in Git"));
            feederLeftRunning(member)
                    .filter(feeder -> !starts)
                    .ifPresent(feeder -> console.tell(
                            "warning: " + label(feeder) + " goes on, so rows will wait for " + label(member)));
        });
    }

    private Optional<Member> feederLeftRunning(Member member) {
        return topology.feedersOf(member).stream()
                .filter(feeder -> feeder.started() && !chosen.contains(feeder.id()))
                .findFirst();
    }

    private boolean differs(Member member) {
        return member.started() != starts;
    }

    private Stream<Member> inOrder() {
        return waves.stream().flatMap(List::stream);
    }

    private static String progress(Member member) {
        return member.standing().describe();
    }

    private Result already(Member member) {
        return result(member, false, true, "was already " + word());
    }

    private Result result(Member member, boolean set, boolean ok, String outcome) {
        return new Result(label(member), set, ok, outcome);
    }

    private String label(Member member) {
        return member.label(cluster.implied());
    }

    private String word() {
        return starts ? "started" : "stopped";
    }
}
