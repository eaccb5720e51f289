package io.pumphouse.operator.rollout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.report.StateMark;
import io.pumphouse.operator.cluster.OwnedObjects;
import io.pumphouse.operator.cluster.SecretData;
import io.pumphouse.operator.workload.RuntimeObjects;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A runtime's token, and the mark by which its next pod knows its own state. */
final class Identity {
    private static final Duration SEQUENCE_INTERVAL = Duration.ofMinutes(1);
    private static final SecureRandom RANDOM = new SecureRandom();

    private final OwnedObjects<Secret> secrets;
    private final String newToken;
    /** The operator before this one may have written a moment ago. */
    private Instant markedAt = Instant.now();

    Identity(OwnedObjects<Secret> secrets) {
        this.secrets = secrets;
        byte[] random = new byte[32];
        RANDOM.nextBytes(random);
        newToken = HexFormat.of().formatHex(random);
    }

    Secret ensure(RuntimeObjects objects) {
        return secrets.createIfAbsent(objects.identity(newToken));
    }

    static String token(Secret identity) {
        return new String(SecretData.bytes(identity, PlanFiles.TOKEN).orElseThrow(), UTF_8);
    }

    /**
     * True if the id or the epochs changed.
     *
     * @param last the pod is about to go, so no later mark will come
     */
    boolean record(Secret identity, StateMark reported, boolean last, Instant now) {
        boolean due = last || !now.isBefore(markedAt.plus(SEQUENCE_INTERVAL));
        if (!supersedes(reported, mark(identity), due)) {
            return false;
        }
        Optional<Secret> outdated = secrets.fetch(identity).filter(live -> supersedes(reported, mark(live), due));
        if (outdated.isEmpty()) {
            return false;
        }
        secrets.update(SecretData.with(outdated.get(), Map.of(PlanFiles.STATE_MARK, Json.write(reported))));
        markedAt = now;
        return supersedes(reported, mark(outdated.get()), false);
    }

    /** @param due a mark that differs only by its sequence is worth a write */
    static boolean supersedes(StateMark reported, @Nullable StateMark stored, boolean due) {
        if (stored == null || !stored.id().equals(reported.id())) {
            return true;
        }
        return reported.sequence() >= stored.sequence()
                && (!reported.epochs().equals(stored.epochs()) || (due && reported.sequence() > stored.sequence()));
    }

    private static @Nullable StateMark mark(Secret identity) {
        return SecretData.bytes(identity, PlanFiles.STATE_MARK)
                .map(json -> Json.read(json, StateMark.class))
                .orElse(null);
    }
}
