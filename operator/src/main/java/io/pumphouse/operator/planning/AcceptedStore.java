package io.pumphouse.operator.planning;

import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.operator.cluster.OwnedObjects;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.planner.api.Accepted;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * What the planner accepted, compressed, in Secrets of the operator's namespace. The first Secret names the others, which
 * are written before it under new names, so a crash leaves either the old whole or the new.
 */
public final class AcceptedStore {
    static final String MADE_FOR = "accepted specs";

    private static final String HEAD = "pumphouse-accepted";
    private static final String PART = "part";
    private static final String FURTHER_PARTS = "further-parts";
    private static final int PART_BYTES = 900_000;

    private final OwnedObjects<Secret> secrets;
    private final String namespace;

    public AcceptedStore(OwnedObjects<Secret> secrets, String namespace) {
        this.secrets = secrets;
        this.namespace = namespace;
    }

    Accepted load() {
        Optional<Secret> head = secrets.fetch(secret(HEAD, Map.of()));
        if (head.isEmpty()) {
            return Accepted.NONE;
        }
        try {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            packed.write(SecretData.bytes(head.get(), PART).orElseThrow());
            for (String name :
                    Json.read(SecretData.bytes(head.get(), FURTHER_PARTS).orElseThrow(), String[].class)) {
                packed.write(secrets.fetch(secret(name, Map.of()))
                        .flatMap(part -> SecretData.bytes(part, PART))
                        .orElseThrow());
            }
            try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
                return Json.read(json.readAllBytes(), Accepted.class);
            }
        } catch (IOException | UncheckedIOException | NoSuchElementException e) {
            throw new IllegalStateException(
                    ("Secret %s/%s is damaged, or was written by a newer Pumphouse. Upgrade, restore it, or delete it to"
                                    + " accept every resource as it stands now")
                            .formatted(namespace, HEAD),
                    e);
        }
    }

    void save(Accepted accepted) {
        byte[] packed = gzip(Json.write(accepted));
        List<String> further = new ArrayList<>();
        for (int from = PART_BYTES; from < packed.length; from += PART_BYTES) {
            byte[] part = part(packed, from);
            String name = HEAD + "-" + Json.digest(part);
            secrets.apply(secret(name, Map.of(PART, part)));
            further.add(name);
        }
        secrets.apply(secret(HEAD, Map.of(PART, part(packed, 0), FURTHER_PARTS, Json.write(further))));
        secrets.watch().all().stream()
                .map(secret -> secret.getMetadata().getName())
                .filter(name -> name.startsWith(HEAD + "-") && !further.contains(name))
                .forEach(name -> secrets.delete(new QualifiedName(namespace, name), MADE_FOR));
    }

    private static byte[] part(byte[] packed, int from) {
        return Arrays.copyOfRange(packed, from, Math.min(packed.length, from + PART_BYTES));
    }

    private Secret secret(String name, Map<String, byte[]> data) {
        return SecretData.secret(
                Ownership.metadata(new QualifiedName(namespace, name), MADE_FOR).build(), data);
    }

    private static byte[] gzip(byte[] json) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
