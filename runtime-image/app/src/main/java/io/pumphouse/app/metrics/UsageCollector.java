package io.pumphouse.app.metrics;

import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.pumphouse.local.Usage;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.model.report.TimeSpent;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The metrics of a runtime and its members. Nothing is kept between scrapes, so a series goes with its resource. */
final class UsageCollector implements MultiCollector {
    private static final List<Family<Usage.Member>> OF_MEMBERS = List.of(
            // Stored counts, since Prometheus takes any fall of a counter for a restart from zero.
            Family.counter(
                    "rows_in",
                    "Rows read, as of the last checkpoint.",
                    member -> member.stored().rowsIn()),
            Family.counter(
                    "rows_out",
                    "Rows that a pump inserted or a writer delivered, as of the last checkpoint.",
                    member -> member.stored().rowsOut()),
            Family.counter(
                    "records_skipped",
                    "Records with no row in them, such as tombstones.",
                    member -> member.stored().skipped()),
            Family.gauge(
                    "lag_seconds",
                    "How far it is behind its source. Absent while unknown.",
                    member -> seconds(member.report().lagMillis(), 1e3)),
            Family.gauge(
                    "watermark_timestamp_seconds",
                    "The time up to which rows are taken to have arrived. Absent unless a step waits for time.",
                    member -> seconds(member.report().watermarkMicros(), 1e6)),
            Family.counter(
                    "bad_rows",
                    "Dead letters ever stored.",
                    member -> member.letters().nextId() - 1),
            Family.gauge(
                    "dead_letters",
                    "Dead letters kept now.",
                    member -> member.letters().count()),
            Family.gauge(
                    "dead_letter_bytes",
                    "The size of the dead letters kept now.",
                    member -> member.letters().bytes()),
            Family.gauge(
                    "backlog_bytes",
                    "Rows that wait in its spools.",
                    member -> member.report().counts().backlogBytes()),
            Family.counter(
                    "checkpoints",
                    "Checkpoints that its pipeline has stored.",
                    member -> member.checkpoints().count()),
            Family.counter(
                    "checkpoint_seconds",
                    "The time that its pipeline took to store its checkpoints.",
                    member -> member.checkpoints().millis() / 1e3),
            Family.counter(
                    "pipeline_restarts",
                    "Times that its pipeline failed and went back to a checkpoint.",
                    Usage.Member::restarts));

    private static final Family<Long> BUSY = Family.counter(
            "busy_seconds",
            "Time spent, by part: source and lookup (for each stream), query or sink. A rate near 1 is a bottleneck.",
            millis -> millis / 1e3);

    private final Supplier<Optional<Usage>> usage;
    private final List<Family<Usage>> ofRuntime;

    UsageCollector(Supplier<Optional<Usage>> usage, Path state) {
        this.usage = usage;
        File volume = state.toFile();
        ofRuntime = List.of(
                Family.gauge(
                        "backlog_limit_bytes",
                        "The size of a spool at which its feeders wait.",
                        runtime -> runtime.limits().spoolBytes()),
                Family.gauge(
                        "dead_letter_limit_bytes",
                        "The size of its dead letters at which a pump or writer stops.",
                        runtime -> runtime.limits().deadLetterBytes()),
                Family.gauge("volume_size_bytes", "The size of the state volume.", runtime -> volume.getTotalSpace()),
                Family.gauge(
                        "volume_free_bytes", "What is left of the state volume.", runtime -> volume.getUsableSpace()));
    }

    @Override
    public MetricSnapshots collect() {
        List<Usage> runtimes = usage.get().stream().toList();
        List<Family.Subject<Usage>> runtime = runtimes.stream()
                .map(own -> new Family.Subject<>(labels(Monitoring.RUNTIME_KIND, own.runtime()), own))
                .toList();
        List<Family.Subject<Usage.Member>> members = runtimes.stream()
                .flatMap(own -> own.members().stream())
                .map(member -> new Family.Subject<>(
                        labels(
                                Monitoring.kind(member.report().id()),
                                member.report().id().name()),
                        member))
                .toList();
        List<MetricSnapshot> all = new ArrayList<>();
        ofRuntime.forEach(family -> all.add(family.measure(runtime)));
        OF_MEMBERS.forEach(family -> all.add(family.measure(members)));
        all.add(BUSY.measure(members.stream().flatMap(UsageCollector::parts).toList()));
        return new MetricSnapshots(all);
    }

    /** What workers do is not measured, and a zero would say that it took no time. */
    private static Stream<Family.Subject<Long>> parts(Family.Subject<Usage.Member> member) {
        TimeSpent spent = member.value().report().timeSpent();
        if (spent == null) {
            return Stream.empty();
        }
        List<Family.Subject<Long>> parts = new ArrayList<>(List.of(part(member, "sink", "", spent.sink())));
        if (!spent.onWorkers()) {
            parts.add(part(member, "query", "", spent.steps()));
            spent.sources().forEach((stream, millis) -> parts.add(part(member, "source", stream, millis)));
            spent.lookups().forEach((table, millis) -> parts.add(part(member, "lookup", table, millis)));
        }
        return parts.stream();
    }

    private static Family.Subject<Long> part(Family.Subject<?> member, String part, String stream, long millis) {
        return new Family.Subject<>(member.labels().add("part", part).add("stream", stream), millis);
    }

    private static Labels labels(String kind, QualifiedName name) {
        return Labels.of(Monitoring.LABELS, List.of(kind, name.namespace(), name.name()));
    }

    /** The ends of the range stand for before the first row and after the last. */
    private static @Nullable Double seconds(@Nullable Long time, double perSecond) {
        return time == null || time == Long.MIN_VALUE || time == Long.MAX_VALUE
                ? null
                : Double.valueOf(time / perSecond);
    }
}
