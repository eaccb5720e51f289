package io.pumphouse.operator.cluster;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What {@code kubectl describe} lists under a resource. */
public final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final String WARNING = "Warning";

    private final KubernetesClient client;

    public Events(KubernetesClient client) {
        this.client = client;
    }

    /** An event is a courtesy: status says the same, so one that is refused is not tried again. */
    public void record(HasMetadata about, boolean warning, String reason, String message) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Event event = new EventBuilder()
                .withNewMetadata()
                .withNamespace(about.getMetadata().getNamespace())
                .withGenerateName("pumphouse-")
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(about.getApiVersion())
                .withKind(about.getKind())
                .withNamespace(about.getMetadata().getNamespace())
                .withName(about.getMetadata().getName())
                .withUid(about.getMetadata().getUid())
                .endInvolvedObject()
                .withNewSource("pumphouse-operator", null)
                .withType(warning ? WARNING : "Normal")
                .withReason(reason)
                .withMessage(message)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .withCount(1)
                .build();
        try {
            client.resource(event).create();
        } catch (KubernetesClientException e) {
            LOG.warn(
                    "An event for {} {} was refused: {}",
                    about.getKind(),
                    about.getMetadata().getName(),
                    Refusal.describe(e));
        }
    }

    /** Kubernetes tells of some troubles, such as a failed mount or a spent quota, in no other way. */
    public Optional<String> latestWarning(HasMetadata about) {
        return client
                .v1()
                .events()
                .inNamespace(about.getMetadata().getNamespace())
                .withField("involvedObject.uid", about.getMetadata().getUid())
                .withField("type", WARNING)
                .list()
                .getItems()
                .stream()
                .max(Comparator.comparing(event -> Objects.requireNonNullElse(
                        event.getLastTimestamp(), event.getMetadata().getCreationTimestamp())))
                .map(Event::getMessage);
    }
}
