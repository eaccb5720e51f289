package io.pumphouse.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.StatusCondition;
import io.pumphouse.model.Json;
import java.util.List;
import java.util.Map;

/**
 * What the status of a resource of any kind says.
 *
 * @param observed the status is about its newest spec
 * @param stalled it needs a user to act
 */
public record Standing(boolean observed, String phase, boolean ready, boolean stalled, String reason, String message) {
    private static final Standing UNSEEN = new Standing(
            false,
            "Unknown",
            false,
            false,
            "NotObserved",
            "the operator has not seen its newest spec; if that lasts, check that the operator runs and watches this namespace");

    public static Standing of(CustomResource<?, ?> resource) {
        JsonNode status = Json.read(Json.write(requireNonNullElse(resource.getStatus(), Map.of())), JsonNode.class);
        if (status.path("observedGeneration").asLong(-1)
                < requireNonNullElse(resource.getMetadata().getGeneration(), 0L)) {
            return UNSEEN;
        }
        JsonNode ready = condition(status, StatusCondition.READY);
        return new Standing(
                true,
                status.path("phase").asText(),
                ready.path("status").asText().equals("True"),
                condition(status, StatusCondition.STALLED)
                        .path("status")
                        .asText()
                        .equals("True"),
                ready.path("reason").asText(),
                status.path("message").asText());
    }

    private static JsonNode condition(JsonNode status, String type) {
        for (JsonNode condition : status.path("conditions")) {
            if (condition.path("type").asText().equals(type)) {
                return condition;
            }
        }
        return MissingNode.getInstance();
    }

    public boolean is(String... phases) {
        return List.of(phases).contains(phase);
    }

    /** Such as {@code Waiting: nothing reads totals yet}. */
    public String describe() {
        return message.isEmpty() ? phase : phase + ": " + message;
    }
}
