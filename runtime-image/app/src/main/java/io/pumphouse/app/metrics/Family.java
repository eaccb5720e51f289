package io.pumphouse.app.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One metric, with a series for each subject that has a value. */
record Family<T>(MetricMetadata metadata, boolean counts, Reading<T> reading) {
    private static final String PREFIX = "pumphouse_";

    interface Reading<T> {
        @Nullable
        Number of(T subject);
    }

    record Subject<T>(Labels labels, T value) {}

    static <T> Family<T> counter(String name, String help, Reading<T> reading) {
        return new Family<>(new MetricMetadata(PREFIX + name, help), true, reading);
    }

    static <T> Family<T> gauge(String name, String help, Reading<T> reading) {
        return new Family<>(new MetricMetadata(PREFIX + name, help), false, reading);
    }

    MetricSnapshot measure(List<Subject<T>> subjects) {
        return counts
                ? new CounterSnapshot(
                        metadata,
                        points(subjects, (value, labels) -> new CounterDataPointSnapshot(value, labels, null, 0)))
                : new GaugeSnapshot(
                        metadata, points(subjects, (value, labels) -> new GaugeDataPointSnapshot(value, labels, null)));
    }

    private <P> List<P> points(List<Subject<T>> subjects, BiFunction<Double, Labels, P> point) {
        return subjects.stream()
                .flatMap(subject -> Stream.ofNullable(reading.of(subject.value()))
                        .map(value -> point.apply(value.doubleValue(), subject.labels())))
                .toList();
    }
}
