package io.pumphouse.operator.metrics;

import io.fabric8.kubernetes.client.CustomResource;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.pumphouse.crds.ResourceStatus;
import io.pumphouse.crds.StatusCondition;
import io.pumphouse.model.report.Monitoring;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Answers Prometheus. Statuses are read from the caches at each scrape, so a series goes with its resource. */
public final class Scrapes {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final String UNKNOWN = "Unknown";

    private final PrometheusRegistry registry = new PrometheusRegistry();

    public Scrapes(Supplier<Stream<CustomResource<?, ?>>> resources) {
        GaugeWithCallback.builder()
                .name("pumphouse_resource_status")
                .help("1 for each resource, with its STATUS as phase, the condition that is true, and its reason.")
                .labelNames(Stream.concat(Monitoring.LABELS.stream(), Stream.of("phase", "condition", "reason"))
                        .toArray(String[]::new))
                .callback(series -> resources.get().forEach(resource -> series.call(1, labelValues(resource))))
                .register(registry);
        ProcessMetrics.builder().register(registry);
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
    }

    /** One whose status has never been written is not Ready either. */
    private static String[] labelValues(CustomResource<?, ?> resource) {
        ResourceStatus status = (ResourceStatus) resource.getStatus();
        StatusCondition condition = Stream.ofNullable(status)
                .flatMap(known -> known.conditions().stream())
                .filter(one -> one.status().equals("True"))
                .findFirst()
                .orElse(new StatusCondition(StatusCondition.RECONCILING, "True", null, null, null));
        return new String[] {
            resource.getKind(),
            resource.getMetadata().getNamespace(),
            resource.getMetadata().getName(),
            Objects.requireNonNullElse(status == null ? null : status.phase(), UNKNOWN),
            condition.type(),
            Objects.requireNonNullElse(condition.reason(), UNKNOWN)
        };
    }

    /** One at a time, since anyone in the cluster may ask. */
    public synchronized byte[] text() {
        MetricSnapshots all = new MetricSnapshots(Stream.of(registry, OperatorMetrics.REGISTRY)
                .flatMap(part -> part.scrape().stream())
                .toList());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, all, EscapingScheme.DEFAULT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }
}
