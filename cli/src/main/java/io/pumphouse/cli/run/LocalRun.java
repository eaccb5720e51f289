package io.pumphouse.cli.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.console.Interruption;
import io.pumphouse.cli.console.Progress;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One {@code run}: starts a job, tells of trouble as it comes, drains, and sums up. */
public final class LocalRun {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int MOST_POLLS_FOR_NEWS = 100;

    private final PlannedJob planned;
    private final StateFolder folder;
    private final Console console;
    private final int workers;
    private final SecretMask mask;
    private final Map<MemberId, String> queues;
    private final Map<MemberId, StoredRuntime.Totals> before = new HashMap<>();
    private final Map<MemberId, MemberReport> latest = new HashMap<>();
    private final Map<MemberId, String> told = new HashMap<>();
    private final Set<MemberId> withLetters = new HashSet<>();
    private final List<MemberSummary> summaries = new ArrayList<>();
    private final Progress progress;
    private boolean interrupted;

    public LocalRun(PlannedJob planned, StateFolder folder, Console console, int workers) {
        this.workers = workers;
        this.planned = planned;
        this.folder = folder;
        this.console = console;
        mask = new SecretMask(planned.secrets().toList());
        queues = LocalQueues.in(planned);
        progress = new Progress(console);
    }

    /** Reads what the sources hold now, and gives up on an outage in which no row moves for this long. */
    public int once(Duration patience, Interruption interruption) throws IOException {
        int exitCode = run(patience, interruption);
        return interrupted ? ExitCode.FAILED : exitCode;
    }

    public int untilStopped(Interruption interruption) throws IOException {
        console.tell("Running. Ctrl-C drains and stops.");
        return run(null, interruption);
    }

    /** Once the run has ended. */
    public List<MemberSummary> summaries() {
        return summaries;
    }

    private int run(@Nullable Duration patience, Interruption interruption) throws IOException {
        noteEarlierRuns();
        folder.listeners().announce(planned.outcome(), patience != null, console);
        try (Hosts hosts = new Hosts(planned, folder, patience != null, workers);
                progress;
                LocalQueues served = queues.isEmpty()
                        ? null
                        : new LocalQueues(hosts.queues(), folder, planned.job().namespace())) {
            queues.keySet()
                    .forEach(member ->
                            console.tell(planned.label(member) + ": holds its rows for: " + popCommand(member)));
            watch(hosts, new Ending(patience, pipelines()), interruption);
        }
        boolean deadLetters = false;
        for (RuntimePlan plan : planned.outcome().plans().values()) {
            deadLetters |= sumUp(plan);
        }
        if (planned.holdsAnEdit()) {
            console.tell("pumphouse: an edit is held, as said above; the last accepted spec ran in its place");
            return ExitCode.FAILED;
        }
        if (latest.values().stream()
                .anyMatch(member ->
                        member.phase() == Phase.FAILED || (!interrupted && member.phase() == Phase.RETRYING))) {
            return ExitCode.FAILED;
        }
        return deadLetters ? ExitCode.DEAD_LETTERS : ExitCode.OK;
    }

    private List<Set<MemberId>> pipelines() {
        return planned.outcome().plans().values().stream()
                .flatMap(plan -> plan.pipelines().stream())
                .map(pipeline -> pipeline.members().map(MemberPlan::id).collect(Collectors.toSet()))
                .toList();
    }

    private void noteEarlierRuns() {
        planned.outcome().plans().forEach((runtime, plan) -> {
            if (Files.exists(folder.volume(runtime))) {
                try (StoredRuntime stored = new StoredRuntime(folder, runtime, mask)) {
                    plan.members().forEach(member -> before.put(member.id(), stored.totals(member)));
                }
            }
        });
    }

    private void watch(Hosts hosts, Ending ending, Interruption interruption) throws IOException {
        long start = System.nanoTime();
        Pace pace = new Pace(planned.members().toList());
        while (true) {
            List<MemberReport> members = survey(hosts);
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            if (ending.reached(members, elapsed)) {
                return;
            }
            members.forEach(member -> tellNews(member, ending));
            progress.update(elapsed, () -> pace.line(members, this::earlier, elapsed));
            if (interruption.await(POLL)) {
                interrupted = true;
                progress.tell("Draining.");
                // The first new report may have been begun before now.
                awaitNewReports(hosts);
                awaitNewReports(hosts);
                return;
            }
        }
    }

    private List<MemberReport> survey(Hosts hosts) throws IOException {
        List<MemberReport> members =
                hosts.survey().stream().map(this::keptInFolder).toList();
        members.forEach(member -> latest.put(member.id(), member));
        return members;
    }

    /** A pipeline reports only at its ticks, and the summary must not tell of an outage that has ended since the last. */
    @SuppressWarnings("ReferenceEquality") // A new report may say the same.
    private void awaitNewReports(Hosts hosts) throws IOException {
        List<MemberReport> old = survey(hosts).stream()
                .filter(member -> member.phase() == Phase.RETRYING || member.phase() == Phase.STARTING)
                .toList();
        for (int poll = 0;
                poll < MOST_POLLS_FOR_NEWS && old.stream().anyMatch(member -> member == latest.get(member.id()));
                poll++) {
            LockSupport.parkNanos(POLL.toNanos());
            survey(hosts);
        }
    }

    /** The rows of a queue can wait for their reader in a folder that lasts. */
    private MemberReport keptInFolder(MemberReport member) {
        return folder.lastingPath().isPresent() && Trouble.UNREAD.equals(member.trouble())
                ? new MemberReport(
                        member.id(),
                        Phase.COMPLETED,
                        null,
                        member.counts(),
                        member.delivery(),
                        null,
                        null,
                        null,
                        member.lastBadRow())
                : member;
    }

    private String popCommand(MemberId member) {
        return "pumphouse pop " + member.name().name() + namespaceOption(member) + " --state " + folder.path();
    }

    private String namespaceOption(MemberId member) {
        String namespace = member.name().namespace();
        return namespace.equals(planned.job().namespace()) ? "" : " -n " + namespace;
    }

    private void tellNews(MemberReport member, Ending ending) {
        String label = planned.label(member.id());
        if (member.trouble() != null) {
            String news = word(member.phase()) + ": " + member.trouble().message();
            if (!news.equals(told.put(member.id(), news))) {
                progress.tell(label + ": " + news);
            }
        } else if (member.phase() == Phase.RUNNING && told.remove(member.id()) != null) {
            progress.tell(label + ": Running again");
        }
        // A run with no end in sight should not keep its first bad row to itself.
        if (ending.isOpenEnded()
                && member.counts().deadLetters() > earlier(member.id()).lettersKept()
                && withLetters.add(member.id())) {
            progress.tell(label + ": has a dead letter, and goes on: " + member.lastBadRow());
        }
    }

    /** True if this run made dead letters. */
    private boolean sumUp(RuntimePlan plan) throws IOException {
        boolean deadLetters = false;
        try (StoredRuntime stored = new StoredRuntime(folder, plan.runtime(), mask)) {
            for (MemberPlan member :
                    plan.members().sorted(Comparator.comparing(MemberPlan::id)).toList()) {
                StoredRuntime.Totals now = stored.totals(member);
                StoredRuntime.Totals then = earlier(member.id());
                MemberSummary summary = summary(member, stored, now, then);
                summaries.add(summary);
                console.tell(summary.name() + ": " + (member.running() ? summary.line() : summary.status()));
                summary.causes().forEach(line -> console.tell("  " + line));
                deadLetters |= summary.deadLetters() > 0;
                if (stored.hasNeverRead(member)) {
                    folder.forgetRunOf(member.id());
                }
                if (now.lettersKept() > 0) {
                    console.tell("  " + whereLettersAre(member.id(), now.lettersKept()));
                }
            }
            folder.keepMark(plan.runtime(), stored.mark());
        }
        return deadLetters;
    }

    private MemberSummary summary(
            MemberPlan member, StoredRuntime stored, StoredRuntime.Totals now, StoredRuntime.Totals then) {
        MemberReport report = requireNonNull(latest.get(member.id()));
        long letters = Math.max(0, now.lastLetter() - then.lastLetter());
        return new MemberSummary(
                planned.label(member.id()),
                status(member, report),
                Math.max(0, now.rowsIn() - then.rowsIn()),
                Math.max(0, now.rowsOut() - then.rowsOut()),
                letters,
                report.delivery() == null
                        ? null
                        : report.delivery()
                                .guarantee()
                                .name()
                                .toLowerCase(Locale.ROOT)
                                .replace('_', ' '),
                report.trouble() == null ? null : report.trouble().message(),
                letters == 0 ? List.of() : Causes.of(stored, member.id(), then.lastLetter(), letters));
    }

    private String status(MemberPlan member, MemberReport report) {
        if (!member.running()) {
            Verdict verdict = requireNonNull(planned.outcome().verdicts().get(ResourceId.of(member.id())));
            return verdict.standing() == Verdict.Standing.WAITING ? "Waiting" : "Stopped";
        }
        return report.phase() == Phase.COMPLETED || report.trouble() != null ? word(report.phase()) : "Drained";
    }

    private String whereLettersAre(MemberId member, long kept) {
        return folder.lastingPath()
                .map(path -> Console.count(kept, "dead letter") + " kept: pumphouse errors "
                        + (member.kind() == MemberId.Kind.WRITER ? "writer/" : "")
                        + member.name().name()
                        + namespaceOption(member) + " --state " + path)
                .orElse("with --state DIR, dead letters are kept for 'pumphouse errors'");
    }

    private StoredRuntime.Totals earlier(MemberId member) {
        return before.getOrDefault(member, StoredRuntime.Totals.NONE);
    }

    private static String word(Phase phase) {
        return phase.name().charAt(0) + phase.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
