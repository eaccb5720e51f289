package io.pumphouse.operator.metrics;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.stream.Stream;

/** What the operator counts as it works. Like its log, they belong to the process. */
public final class OperatorMetrics {
    static final PrometheusRegistry REGISTRY = new PrometheusRegistry();

    public static final Gauge LEADER = Gauge.builder()
            .name("pumphouse_operator_leader")
            .help("1 while this pod leads and watches the cluster, 0 while it stands by.")
            .register(REGISTRY);

    public static final Histogram PLANNING = Histogram.builder()
            .name("pumphouse_operator_planning_seconds")
            .help("The time of a round of planning, with storing what it accepted.")
            .classicOnly()
            .classicUpperBounds(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
            .register(REGISTRY);

    public static final Counter PLANNING_FAILURES = Counter.builder()
            .name("pumphouse_operator_planning_failures_total")
            .help("Rounds of planning that failed. An invalid resource fails none.")
            .register(REGISTRY);

    public static final Counter STATUS_WRITES = Counter.builder()
            .name("pumphouse_operator_status_writes_total")
            .help("Writes of a status, by result: written, outdated (the resource had changed) or failed.")
            .labelNames("result")
            .register(REGISTRY);

    public static final Counter ADMISSIONS = Counter.builder()
            .name("pumphouse_operator_admissions_total")
            .help(
                    "Writes that the webhook saw, but for dry runs, by decision: allowed, warned, refused or unchecked (it failed or was late).")
            .labelNames("decision")
            .register(REGISTRY);

    static {
        // Prometheus sees no increase in a series that is born at 1.
        Stream.of("written", "outdated", "failed").forEach(STATUS_WRITES::initLabelValues);
        Stream.of("allowed", "warned", "refused", "unchecked").forEach(ADMISSIONS::initLabelValues);
    }

    private OperatorMetrics() {}
}
