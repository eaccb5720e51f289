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
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What the planner accepted, compressed, in Secrets of the operator's namespace. The first Secret names the others, which
 * are written before it under new names, so a crash leaves either the old whole or the new. Where there is much, the others
 * hold a base, and the first only what has changed since, so that an edit writes little.
 */
public final class AcceptedStore {
    static final String MADE_FOR = "accepted specs";

    private static final String HEAD = "pumphouse-accepted";
    private static final String PART = "part";
    private static final String FURTHER_PARTS = "further-parts";
    private static final String CHANGES = "changes";
    private static final String BASE_PARTS = "base-parts";
    private static final int PART_BYTES = 900_000;
    private static final int MOST_KEPT_WHOLE = 100;
    private static final int MOST_CHANGES = 50;

    private record Base(Accepted accepted, Map<String, byte[]> parts) {
        static final Base NONE = new Base(Accepted.NONE, Map.of());
    }

    private final OwnedObjects<Secret> secrets;
    private final String namespace;
    private Base base = Base.NONE;
    private Set<String> written = Set.of();

    /** What is stored, unless it is stored whole. */
    private @Nullable Accepted layered;

    public AcceptedStore(OwnedObjects<Secret> secrets, String namespace) {
        this.secrets = secrets;
        this.namespace = namespace;
    }

    synchronized Accepted load() {
        Optional<Secret> head = secrets.fetch(secret(HEAD, Map.of()));
        if (head.isEmpty()) {
            return Accepted.NONE;
        }
        try {
            Optional<byte[]> changes = SecretData.bytes(head.get(), CHANGES);
            if (changes.isEmpty()) {
                byte[] first = SecretData.bytes(head.get(), PART).orElseThrow();
                return unpack(first, fetchParts(head.get(), FURTHER_PARTS), Accepted.class);
            }
            Map<String, byte[]> parts = fetchParts(head.get(), BASE_PARTS);
            base = new Base(unpack(new byte[0], parts, Accepted.class), parts);
            layered = unpack(changes.get(), Map.of(), AcceptedChanges.class).appliedTo(base.accepted());
            return layered;
        } catch (IOException | UncheckedIOException | NoSuchElementException e) {
            throw new IllegalStateException(
                    ("Secret %s/%s is damaged, or was written by a newer Pumphouse. Upgrade, restore it, or delete it to"
                                    + " accept every resource as it stands now")
                            .formatted(namespace, HEAD),
                    e);
        }
    }

    private Map<String, byte[]> fetchParts(Secret head, String key) {
        Map<String, byte[]> parts = new LinkedHashMap<>();
        for (String name : Json.read(SecretData.bytes(head, key).orElseThrow(), String[].class)) {
            parts.put(
                    name,
                    secrets.fetch(secret(name, Map.of()))
                            .flatMap(part -> SecretData.bytes(part, PART))
                            .orElseThrow());
        }
        return parts;
    }

    private static <T> T unpack(byte[] first, Map<String, byte[]> further, Class<T> type) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(first);
        further.values().forEach(packed::writeBytes);
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return Json.read(json.readAllBytes(), type);
        }
    }

    synchronized void save(Accepted accepted) {
        if (accepted.definitions().size() + accepted.members().size() <= MOST_KEPT_WHOLE) {
            saveWhole(accepted);
            return;
        }
        AcceptedChanges changes = AcceptedChanges.between(base.accepted(), accepted);
        byte[] packed = changes.dropped().size() > MOST_CHANGES ? null : pack(changes);
        if (packed == null || packed.length > PART_BYTES) {
            base = new Base(accepted, parts(pack(accepted), 0));
            packed = pack(AcceptedChanges.between(Accepted.NONE, Accepted.NONE));
        }
        write(Map.of(CHANGES, packed, BASE_PARTS, Json.write(base.parts().keySet())), base.parts());
        layered = accepted;
    }

    /** Leaves the form that every version reads, in case the next operator is an older one. */
    synchronized void fold() {
        if (layered != null) {
            saveWhole(layered);
        }
    }

    private void saveWhole(Accepted accepted) {
        byte[] packed = pack(accepted);
        Map<String, byte[]> further = parts(packed, PART_BYTES);
        write(Map.of(PART, part(packed, 0), FURTHER_PARTS, Json.write(further.keySet())), further);
        base = Base.NONE;
        layered = null;
    }

    private void write(Map<String, byte[]> head, Map<String, byte[]> parts) {
        parts.forEach((name, part) -> {
            // The cache may still show one that was deleted a moment ago.
            if (!written.contains(name)
                    || secrets.find(new QualifiedName(namespace, name), MADE_FOR)
                            .isEmpty()) {
                secrets.createUnlessStored(secret(name, Map.of(PART, part)));
            }
        });
        secrets.apply(secret(HEAD, head));
        written = parts.keySet();
        secrets.watch().all().stream()
                .map(secret -> secret.getMetadata().getName())
                .filter(name -> name.startsWith(HEAD + "-") && !parts.containsKey(name))
                .forEach(name -> secrets.delete(new QualifiedName(namespace, name), MADE_FOR));
    }

    /** In order, each named after its bytes. */
    private static Map<String, byte[]> parts(byte[] packed, int start) {
        Map<String, byte[]> parts = new LinkedHashMap<>();
        for (int from = start; from < packed.length; from += PART_BYTES) {
            byte[] part = part(packed, from);
            parts.put(HEAD + "-" + Json.digest(part), part);
        }
        return parts;
    }

    private static byte[] part(byte[] packed, int from) {
        return Arrays.copyOfRange(packed, from, Math.min(packed.length, from + PART_BYTES));
    }

    private Secret secret(String name, Map<String, byte[]> data) {
        return SecretData.secret(
                Ownership.metadata(new QualifiedName(namespace, name), MADE_FOR).build(), data);
    }

    private static byte[] pack(Object value) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(Json.write(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
