package io.pumphouse.cli.status;

import io.pumphouse.cli.cluster.Activity;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.cli.console.TextTable;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.model.report.Shares;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints status for people. */
public final class StatusText {
    private StatusText() {}

    public static void print(Overview overview, PrintWriter out) {
        if (!overview.members().isEmpty()) {
            TextTable table = new TextTable()
                    .add(List.of("NAME", "STATUS", "READY", "RUNTIME", "ROWS", "IN", "OUT", "LAG", "ERRORS"));
            for (Examination member : overview.members()) {
                Optional<MemberStatus> status = Optional.ofNullable(member.status());
                Optional<Activity> live = Optional.ofNullable(member.activity());
                table.add(Stream.of(
                                Optional.of(member.resource()),
                                Optional.of(member.phase()),
                                Optional.of(member.ready() ? "yes" : "no"),
                                status.map(MemberStatus::runtime),
                                status.map(MemberStatus::rows).map(StatusText::number),
                                live.map(activity -> Activity.perSecond(activity.rowsInPerSecond())),
                                live.map(activity -> Activity.perSecond(activity.rowsOutPerSecond())),
                                status.map(MemberStatus::lag),
                                status.map(MemberStatus::errors).map(StatusText::number))
                        .map(cell -> cell.orElse("-"))
                        .toList());
            }
            table.print(out);
        }
        print("Needs attention", overview.attention(), out);
    }

    public static void print(Examination member, PrintWriter out) {
        out.println(TerminalText.of(member.resource() + " is " + member.phase()));
        MemberStatus status = member.status();
        Activity live = member.activity();
        TextTable facts = new TextTable();
        if (status != null) {
            add(facts, "From", status.from());
            add(facts, "Into", status.into());
            add(facts, "Runtime", status.runtime());
            add(facts, "Rows in", rows(status.rowsIn(), live == null ? null : Double.valueOf(live.rowsInPerSecond())));
            add(facts, "Rows out", rows(status.rows(), live == null ? null : Double.valueOf(live.rowsOutPerSecond())));
            add(facts, "Lag", status.lag());
            add(facts, "Backlog", status.backlogBytes() == null ? null : Console.count(status.backlogBytes(), "byte"));
            add(facts, "Watermark", status.watermark());
            add(facts, "Time held by", status.watermarkHeldBy());
            add(
                    facts,
                    "Delivery",
                    status.deliveryReason() == null
                            ? status.delivery()
                            : status.delivery() + " (" + status.deliveryReason() + ")");
            add(facts, "Note", member.ready() && member.causes().isEmpty() ? status.message() : null);
        }
        if (live != null) {
            add(facts, "Busy", live.shares() == null ? null : busy(live.shares(), live.onWorkers()));
            add(
                    facts,
                    "Pod CPU",
                    live.podCores() == null ? null : String.format(Locale.ROOT, "%.2f cores", live.podCores()));
        }
        facts.print(out);
        print("Why", member.causes(), out);
        if (member.causes().isEmpty() && member.phase().equals("Stopped")) {
            out.println();
            out.println("Its state is Stopped; 'pumphouse start' starts it.");
        }
    }

    private static void print(String heading, List<Cause> causes, PrintWriter out) {
        if (!causes.isEmpty()) {
            out.println();
            out.println(heading);
        }
        for (Cause cause : causes) {
            String through = cause.through().isEmpty() ? "" : ", through " + String.join(" and ", cause.through());
            out.println(TerminalText.of("  " + cause.culprit() + " (" + cause.reason() + ")" + through));
            out.println(TerminalText.of("    " + cause.message()));
        }
    }

    private static String busy(Shares shares, boolean onWorkers) {
        StringJoiner parts = new StringJoiner(", ");
        shares.sources().forEach((stream, share) -> parts.add("source " + stream + " " + percent(share)));
        shares.lookups().forEach((table, share) -> parts.add("lookup " + table + " " + percent(share)));
        if (!onWorkers) {
            parts.add("steps " + percent(shares.steps()) + " (pipeline " + percent(shares.pipelineSteps()) + ")");
        }
        return parts.add("checkpoints " + percent(shares.checkpoints()))
                .add("sink " + percent(shares.sink()))
                .toString();
    }

    private static void add(TextTable facts, String name, @Nullable String value) {
        if (value != null) {
            facts.add(List.of("  " + name, value));
        }
    }

    private static @Nullable String rows(@Nullable Long count, @Nullable Double rate) {
        return count == null ? null : number(count) + (rate == null ? "" : " (" + Activity.perSecond(rate) + ")");
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
