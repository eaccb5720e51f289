package io.pumphouse.operator.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionReviewBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.planner.admission.Answer;
import io.pumphouse.planner.admission.Write;
import io.pumphouse.planner.api.ResourceKind;
import java.io.ByteArrayInputStream;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One AdmissionReview, as the API server sends it and wants it back. */
final class ReviewJson {
    private static final int MOST_MESSAGES = 5;
    private static final int LONGEST_REFUSAL = 4000;
    /** Past 4,096 characters in all, the API server cuts every warning short. */
    private static final int LONGEST_WARNING = 750;

    private final KubernetesSerialization json;
    private final JsonNode request;

    ReviewJson(KubernetesSerialization json, byte[] body) {
        this.json = json;
        request = json.unmarshal(new ByteArrayInputStream(body), JsonNode.class).path("request");
    }

    /** Empty if there is nothing to judge: a delete, a write of status, or a spec that only other CRDs would allow. */
    Optional<Write> write() {
        if (!request.path("object").isObject()
                || !request.path("subResource").asText("").isEmpty()) {
            return Optional.empty();
        }
        JsonNode old = request.path("oldObject");
        return Optional.of(new Write(
                        resource(request.path("object")),
                        old.isObject() ? resource(old) : null,
                        request.path("dryRun").asBoolean()))
                .filter(write ->
                        TolerantReading.unreadableField(write.resource()).isEmpty());
    }

    private CustomResource<?, ?> resource(JsonNode object) {
        return json.convertValue(
                object, StoredResources.type(ResourceKind.of(object.path("kind").asText())));
    }

    String reply(Answer answer) {
        AdmissionResponse response = new AdmissionResponse();
        response.setUid(request.path("uid").asText());
        response.setAllowed(answer.allows());
        String name = request.at("/object/kind").asText() + " "
                + request.at("/object/metadata/name").asText() + ": ";
        // A warning reaches the user with no word of which resource it is about.
        response.setWarnings(fit(answer.warnings(), LONGEST_WARNING).stream()
                .map(warning -> name + warning)
                .toList());
        if (!answer.allows()) {
            response.setStatus(new StatusBuilder()
                    .withCode(HttpURLConnection.HTTP_BAD_REQUEST)
                    .withMessage(name + String.join(" | ", fit(answer.refusals(), LONGEST_REFUSAL)))
                    .build());
        }
        return json.asJson(new AdmissionReviewBuilder()
                .withApiVersion("admission.k8s.io/v1")
                .withKind("AdmissionReview")
                .withResponse(response)
                .build());
    }

    /** For a header and a terminal, neither of which may get control characters. */
    private static List<String> fit(List<String> messages, int length) {
        List<String> fitted = new ArrayList<>();
        messages.stream()
                .limit(MOST_MESSAGES)
                .forEach(message ->
                        fitted.add(Ascii.truncate(message, length, "...").replaceAll("\\p{C}", " ")));
        if (messages.size() > MOST_MESSAGES) {
            fitted.add("and " + (messages.size() - MOST_MESSAGES) + " more");
        }
        return fitted;
    }
}
