package io.pumphouse.cli.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.cli.cluster.Activity;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Sample;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.Console;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.model.option.OptionText;
import io.pumphouse.model.report.Bottleneck;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Puts into words why a running member is behind. */
record LagCauses(Topology topology, Sample sample) {
    private static final double AT_THE_LIMIT = 0.85;

    List<Cause> of(Member member) {
        Activity activity = sample.of(member).orElse(null);
        if (activity == null) {
            return fromStatus(member);
        }
        boolean lags = requireNonNullElse(activity.lagMillis(), 0L) >= Bottleneck.NOTABLE_LAG_MILLIS;
        List<Cause> causes = new ArrayList<>(own(member));
        // A reader is as far behind as its feeders are.
        for (Member feeder : lags ? topology.upstreamOf(member) : List.<Member>of()) {
            own(feeder).stream()
                    .filter(cause -> !cause.reason().equals("Sink")
                            && causes.stream().map(Cause::reason).noneMatch(cause.reason()::equals))
                    .forEach(causes::add);
        }
        Double used = activity.podCores();
        Double limit = activity.podCoreLimit();
        if ((lags || causes.stream().anyMatch(cause -> !cause.reason().equals("Time")))
                && used != null
                && limit != null
                && used >= AT_THE_LIMIT * limit) {
            causes.add(
                    0,
                    new Cause(
                            "Cpu",
                            new ResourceId(
                                            ResourceKind.RUNTIME,
                                            member.runtime().orElseThrow())
                                    .toString(),
                            List.of(),
                            String.format(
                                    Locale.ROOT,
                                    "its pod uses %.2f of the %.2f cores that it may, which slows all its threads; raise the CPU limit in resources, or move pumps to another runtime",
                                    used,
                                    limit)));
        }
        if (lags && causes.isEmpty()) {
            causes.add(cause(member, "Unknown", unexplained(activity)));
        }
        return causes;
    }

    private static String unexplained(Activity activity) {
        if (activity.shares() == null) {
            return "it lags, and its pod is of a version that does not measure why";
        }
        return activity.onWorkers()
                ? "it lags, and not for its sink. Sources, lookups and steps are not measured on workers; see their CPU with 'kubectl top pods'"
                : "it lags, but nothing was busy while it was measured; it may wait for the other side of a join. Try a longer --interval";
    }

    private List<Cause> own(Member member) {
        return sample.of(member).stream()
                .flatMap(activity -> activity.bottlenecks().stream().map(found -> describe(member, found)))
                .toList();
    }

    private static Cause describe(Member member, Bottleneck found) {
        String share = StatusText.percent(found.busy());
        return switch (found.kind()) {
            case SOURCE ->
                cause(
                        member,
                        "Source",
                        "fetching and parsing " + found.subject() + " takes " + share
                                + " of the time; check that system and the network to it, or divide its partitions or files among more workers");
            case LOOKUP ->
                cause(
                        member,
                        "Lookup",
                        "asking the table " + found.subject() + " takes " + share
                                + " of the time; index the join's key there, or raise CACHE_TTL");
            case CPU ->
                cause(
                        member,
                        "Cpu",
                        "its pipeline's thread is busy " + share + " of the time, mostly in queries; filter earlier,"
                                + " simplify expressions, or give the runtime more CPU or more workers");
            case CHECKPOINT ->
                cause(
                        member,
                        "Checkpoint",
                        "its pipeline's thread is busy " + share + " of the time, mostly storing state; give the"
                                + " runtime faster storage, more memory or a longer checkpointInterval");
            case SINK ->
                cause(
                        member,
                        "Sink",
                        found.busy() >= 0.5
                                ? "rows wait for its sink, which is busy " + share
                                        + " of the time; check that system's load, or write larger transactions"
                                : "rows wait for its sink, which is mostly idle; a queue needs its reader, and a transaction may be set to stay open that long");
            case TIME -> cause(member, "Time", heldTime(found.subject(), member));
        };
    }

    private static String heldTime(String holder, Member member) {
        String watermark = member.status() == null ? null : member.status().watermark();
        return "event time " + (watermark == null ? "has not begun" : "stands at " + watermark)
                + ", so windows stay open. It is held by " + holder
                + "; it moves when that gives later rows. For a stream that falls silent, see rowtime.idleAfter and rowtime.advanceWhenIdle";
    }

    /** As far as can be told without the pod. */
    private static List<Cause> fromStatus(Member member) {
        MemberStatus status = requireNonNull(member.status());
        if (status.lag() == null || OptionText.duration(status.lag()).toMillis() < Bottleneck.NOTABLE_LAG_MILLIS) {
            return List.of();
        }
        String hint = member.backlogBytes() == 0
                ? "no rows wait for a sink or a table, which leaves its source or CPU"
                : Console.count(member.backlogBytes(), "byte") + " wait for a sink or a table";
        return List.of(cause(
                member, "Unknown", "it is " + status.lag() + " behind, and " + hint + "; only its pod can tell more"));
    }

    private static Cause cause(Member member, String reason, String message) {
        return new Cause(reason, member.id().toString(), List.of(), message);
    }
}
