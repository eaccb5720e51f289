package io.pumphouse.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The bytes in a Secret, which the API holds in Base64. */
public final class SecretData {
    private SecretData() {}

    public static Secret secret(ObjectMeta metadata, Map<String, byte[]> data) {
        return with(
                new SecretBuilder()
                        .withMetadata(metadata)
                        .withData(new TreeMap<>())
                        .build(),
                data);
    }

    public static Secret with(Secret secret, Map<String, byte[]> data) {
        SecretBuilder edited = new SecretBuilder(secret);
        new TreeMap<>(data)
                .forEach((key, bytes) ->
                        edited.addToData(key, Base64.getEncoder().encodeToString(bytes)));
        return edited.build();
    }

    public static Optional<byte[]> bytes(Secret secret, String key) {
        return Optional.ofNullable(secret.getData().get(key)).map(Base64.getDecoder()::decode);
    }

    public static Stream<String> texts(Secret secret) {
        return secret.getData().values().stream()
                .map(value -> new String(Base64.getDecoder().decode(value), UTF_8));
    }
}
