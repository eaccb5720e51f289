package io.pumphouse.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** A resource's namespace and name. */
public record QualifiedName(String namespace, String name) implements Comparable<QualifiedName> {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static QualifiedName parse(String text) {
        int slash = text.indexOf('/');
        return new QualifiedName(text.substring(0, slash), text.substring(slash + 1));
    }

    // The operator runs without the optimising compiler, where the generated forms take several times as long.
    @Override
    public int hashCode() {
        return 31 * namespace.hashCode() + name.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QualifiedName that && name.equals(that.name) && namespace.equals(that.namespace);
    }

    @Override
    public int compareTo(QualifiedName other) {
        return toString().compareTo(other.toString());
    }

    @JsonValue
    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
