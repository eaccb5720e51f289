package io.pumphouse.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A pump or a writer: the owner of state, positions and dead letters. */
public record MemberId(Kind kind, QualifiedName name) implements Comparable<MemberId> {
    public enum Kind {
        PUMP,
        WRITER
    }

    public static MemberId pump(String namespace, String name) {
        return new MemberId(Kind.PUMP, new QualifiedName(namespace, name));
    }

    public static MemberId writer(String namespace, String name) {
        return new MemberId(Kind.WRITER, new QualifiedName(namespace, name));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static MemberId parse(String text) {
        int slash = text.indexOf('/');
        return new MemberId(
                Kind.valueOf(text.substring(0, slash).toUpperCase(Locale.ROOT)),
                QualifiedName.parse(text.substring(slash + 1)));
    }

    @Override
    public int compareTo(MemberId other) {
        return toString().compareTo(other.toString());
    }

    /** Such as {@code pump/shop/count-orders}; stored state is keyed by it. */
    @JsonValue
    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + "/" + name;
    }
}
