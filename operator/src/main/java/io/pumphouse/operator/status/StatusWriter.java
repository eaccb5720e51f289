package io.pumphouse.operator.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.pumphouse.crds.StatusCondition;
import io.pumphouse.operator.cluster.Events;
import io.pumphouse.operator.metrics.OperatorMetrics;
import io.pumphouse.planner.api.ResourceId;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a status that differs: news at once and with an event, counters within the budget. */
public final class StatusWriter {
    private static final Logger LOG = LoggerFactory.getLogger(StatusWriter.class);

    private final KubernetesClient client;
    private final Events events;
    private final WriteBudget budget = new WriteBudget();

    /** What every kind's status has. */
    private record Headline(long observedGeneration, String phase, List<String> conditions, String reason) {
        static Headline of(JsonNode status) {
            return new Headline(
                    status.path("observedGeneration").asLong(),
                    status.path("phase").asText(),
                    status.path("conditions").findValuesAsText("type"),
                    status.at("/conditions/0/reason").asText());
        }

        boolean isTrouble() {
            return conditions.contains(StatusCondition.STALLED)
                    || phase.equals("Retrying")
                    || reason.equals("MissingReference");
        }
    }

    public StatusWriter(KubernetesClient client) {
        this.client = client;
        events = new Events(client);
    }

    /**
     * Gives the time after which to try again, if the write had to wait.
     *
     * @param resource a private copy, with the status that is stored
     */
    public <S> Optional<Duration> write(CustomResource<?, S> resource, S status) {
        if (status.equals(resource.getStatus())) {
            return Optional.empty();
        }
        // As JSON, since that is what is stored: there an empty value and an absent one are the same.
        JsonNode stored = json(resource.getStatus());
        JsonNode next = json(status);
        if (next.equals(stored)) {
            return Optional.empty();
        }
        Headline before = Headline.of(stored);
        Headline after = Headline.of(next);
        if (after.equals(before)) {
            Duration wait = budget.waitFor(resource.getMetadata().getUid(), Instant.now());
            if (!wait.isZero()) {
                return Optional.of(wait);
            }
        }
        resource.setStatus(status);
        if (update(resource) && isNews(before, after)) {
            String message = next.path("message").asText(after.phase());
            LOG.info("{} is {}{}", ResourceId.of(resource), after.phase(), next.has("message") ? ": " + message : "");
            events.record(resource, after.isTrouble(), after.reason(), message);
        }
        return Optional.empty();
    }

    private static boolean isNews(Headline before, Headline after) {
        // That a new resource is simply valid would double the requests of a large apply, and tell nobody anything.
        if (before.phase().isEmpty() && after.conditions().equals(List.of(StatusCondition.READY))) {
            return false;
        }
        return !after.phase().equals(before.phase())
                || !after.reason().equals(before.reason())
                || (after.isTrouble() && after.observedGeneration() != before.observedGeneration());
    }

    /** False when the resource has changed or gone since it was read; a change is reconciled in its turn. */
    private boolean update(CustomResource<?, ?> resource) {
        try {
            client.resource(resource).updateStatus();
            OperatorMetrics.STATUS_WRITES.labelValues("written").inc();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT || e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                OperatorMetrics.STATUS_WRITES.labelValues("outdated").inc();
                return false;
            }
            OperatorMetrics.STATUS_WRITES.labelValues("failed").inc();
            throw e;
        }
    }

    private JsonNode json(@Nullable Object status) {
        return client.getKubernetesSerialization().convertValue(status == null ? Map.of() : status, JsonNode.class);
    }
}
