package io.pumphouse.operator.webhook;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ServiceReference;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhook;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.SecretData;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the credentials in a Secret that all replicas share, and in the two fields that the shipped manifests leave out. */
final class Registration {
    private static final String SERVICE = "pumphouse-webhook";
    private static final String SECRET = "pumphouse-webhook-tls";
    private static final String CERTIFICATE = "tls.crt";
    private static final String KEY = "tls.key";
    private static final String TRUSTED = "ca.crt";
    private static final String TOKEN = "token";

    private final KubernetesClient client;
    private final String namespace;
    private final String configuration;

    Registration(KubernetesClient client, String namespace, String configuration) {
        this.client = client;
        this.namespace = namespace;
        this.configuration = configuration;
    }

    /** Makes or renews them if need be. */
    Credentials credentials(Instant now) {
        String host = SERVICE + "." + namespace + ".svc";
        Secret live = live();
        Credentials stored = read(live).orElse(null);
        if (stored != null && stored.serves(host, now)) {
            return stored;
        }
        Credentials issued = Credentials.issue(host, now, stored);
        Secret secret = SecretData.secret(
                Ownership.metadata(new QualifiedName(namespace, SECRET), "webhook")
                        .withResourceVersion(
                                live == null ? null : live.getMetadata().getResourceVersion())
                        .build(),
                Map.of(
                        CERTIFICATE, issued.certificate().getBytes(US_ASCII),
                        KEY, issued.key().getBytes(US_ASCII),
                        TRUSTED, issued.trusted().getBytes(US_ASCII),
                        TOKEN, issued.token().getBytes(US_ASCII)));
        try {
            if (live == null) {
                client.resource(secret).create();
            } else {
                client.resource(secret).update();
            }
            return issued;
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                throw e;
            }
            // Another replica was quicker.
            return read(live()).orElseThrow(() -> e);
        }
    }

    private @Nullable Secret live() {
        return client.secrets().inNamespace(namespace).withName(SECRET).get();
    }

    private static Optional<Credentials> read(@Nullable Secret secret) {
        List<String> parts = Stream.of(CERTIFICATE, KEY, TRUSTED, TOKEN)
                .flatMap(key -> secret == null ? Stream.empty() : SecretData.bytes(secret, key).stream())
                .map(bytes -> new String(bytes, US_ASCII))
                .filter(text -> !text.isBlank())
                .toList();
        return parts.size() < 4
                ? Optional.empty()
                : Optional.of(new Credentials(parts.get(0), parts.get(1), parts.get(2), parts.get(3)));
    }

    /** Writes only if something differs, and leaves alone a webhook that leads to an operator in another namespace. */
    void publish(Credentials credentials) {
        ValidatingWebhookConfiguration live = client.resources(ValidatingWebhookConfiguration.class)
                .withName(configuration)
                .require();
        String bundle = Base64.getEncoder().encodeToString(credentials.trusted().getBytes(US_ASCII));
        boolean differs = false;
        for (ValidatingWebhook webhook : live.getWebhooks()) {
            WebhookClientConfig call = webhook.getClientConfig();
            ServiceReference service = call.getService();
            if (service != null && namespace.equals(service.getNamespace()) && SERVICE.equals(service.getName())) {
                differs |= !bundle.equals(call.getCaBundle())
                        || !credentials.path().equals(service.getPath());
                call.setCaBundle(bundle);
                service.setPath(credentials.path());
            }
        }
        if (differs) {
            client.resource(live).update();
        }
    }
}
