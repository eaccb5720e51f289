package io.pumphouse.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A resource's namespace and name. */
public record QualifiedName(String namespace, String name) implements Comparable<QualifiedName> {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static QualifiedName parse(String text) {
        int slash = text.indexOf('/');
        return new QualifiedName(text.substring(0, slash), text.substring(slash + 1));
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
