package io.pumphouse.cli.run;

import io.pumphouse.cli.console.Console;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.MemberReport;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Puts a run's counts and speed into one line. */
final class Pace {
    private final Set<MemberId> readers;
    private final Set<MemberId> deliverers;
    private long lastRead;
    private Duration lastAsked = Duration.ZERO;

    /** Rows are counted where they enter and leave the pipelines, and not again at each native stream. */
    Pace(List<MemberPlan> members) {
        readers = ids(
                members,
                member -> member instanceof PumpPlan pump
                        && !pump.inputs().stream().allMatch(StreamPlan::isNative));
        deliverers = ids(
                members,
                member -> !(member instanceof PumpPlan pump && pump.output().isNative()));
    }

    private static Set<MemberId> ids(List<MemberPlan> members, Predicate<MemberPlan> test) {
        return members.stream().filter(test).map(MemberPlan::id).collect(Collectors.toSet());
    }

    String line(List<MemberReport> members, Function<MemberId, StoredRuntime.Totals> earlier, Duration elapsed) {
        long read = 0;
        long delivered = 0;
        long letters = 0;
        for (MemberReport member : members) {
            StoredRuntime.Totals then = earlier.apply(member.id());
            read += readers.contains(member.id()) ? Math.max(0, member.counts().rowsIn() - then.rowsIn()) : 0;
            delivered += deliverers.contains(member.id())
                    ? Math.max(0, member.counts().rowsOut() - then.rowsOut())
                    : 0;
            letters += Math.max(0, member.counts().deadLetters() - then.lettersKept());
        }
        long rate = Math.max(0, read - lastRead)
                * 1000
                / Math.max(1, elapsed.minus(lastAsked).toMillis());
        lastRead = read;
        lastAsked = elapsed;
        return String.format(
                        Locale.ROOT,
                        "So far %s in (%,d a second), %,d out",
                        Console.count(read, "row"),
                        rate,
                        delivered)
                + (letters == 0 ? "" : ", " + Console.count(letters, "dead letter"));
    }
}
