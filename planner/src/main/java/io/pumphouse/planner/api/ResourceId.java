package io.pumphouse.planner.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names a resource. */
public record ResourceId(ResourceKind kind, QualifiedName name) implements Comparable<ResourceId> {
    private static final String OPTIONS_PREFIX = "pumphouse-options-";
    private static final String TOKEN_PREFIX = "pumphouse-token-";

    public static ResourceId of(HasMetadata resource) {
        return new ResourceId(ResourceKind.of(resource.getKind()), Resources.nameOf(resource));
    }

    public static ResourceId of(MemberId member) {
        return new ResourceId(
                member.kind() == MemberId.Kind.PUMP ? ResourceKind.PUMP : ResourceKind.WRITER, member.name());
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ResourceId parse(String text) {
        int blank = text.indexOf(' ');
        return new ResourceId(
                ResourceKind.of(text.substring(0, blank)), QualifiedName.parse(text.substring(blank + 1)));
    }

    public String namespace() {
        return name.namespace();
    }

    public boolean isMember() {
        return kind == ResourceKind.PUMP || kind == ResourceKind.WRITER;
    }

    /** For a pump or a writer. */
    public MemberId member() {
        return new MemberId(kind == ResourceKind.PUMP ? MemberId.Kind.PUMP : MemberId.Kind.WRITER, name);
    }

    /** The Secret that holds what {@code JNDI_WRITEBACK} saved for this resource. */
    public QualifiedName writebackSecret() {
        return secret(OPTIONS_PREFIX);
    }

    /** The Secret that holds this resource's {@link GeneratedToken}. */
    public QualifiedName tokenSecret() {
        return secret(TOKEN_PREFIX);
    }

    /** Whether a Secret is named like some resource's {@link #writebackSecret} or {@link #tokenSecret}. */
    public static boolean isOwnSecret(QualifiedName secret) {
        return secret.name().startsWith(OPTIONS_PREFIX) || secret.name().startsWith(TOKEN_PREFIX);
    }

    private QualifiedName secret(String prefix) {
        String secret = prefix + kind.name().toLowerCase(Locale.ROOT) + "-" + name.name();
        return new QualifiedName(
                namespace(),
                secret.length() <= 253 ? secret : secret.substring(0, 230) + "x-" + Json.fingerprint(secret));
    }

    // Written out for the reason that QualifiedName's are.
    @Override
    public int hashCode() {
        return 31 * name.hashCode() + kind.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResourceId that && kind == that.kind && name.equals(that.name);
    }

    @Override
    public int compareTo(ResourceId other) {
        if (kind != other.kind) {
            return kind.compareTo(other.kind);
        }
        int order = namespace().compareTo(other.namespace());
        return order != 0 ? order : name.name().compareTo(other.name.name());
    }

    /** Such as {@code Pump shop/count-orders}; what is accepted is keyed by it. */
    @JsonValue
    @Override
    public String toString() {
        return kind + " " + name;
    }
}
