package io.pumphouse.planner.resolve;

import io.pumphouse.model.QualifiedName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How names in SQL and in specs find resources. A namespace is a schema. */
public final class Names {
    private Names() {}

    /** Letter case is ignored, and an underscore stands for a hyphen. */
    static QualifiedName qualify(@Nullable String namespace, String name, String home) {
        return new QualifiedName(namespace == null ? home : fold(namespace), fold(name));
    }

    /** NAME or NAMESPACE/NAME. */
    public static QualifiedName reference(String text, String home) {
        int slash = text.indexOf('/');
        return qualify(slash < 0 ? null : text.substring(0, slash), text.substring(slash + 1), home);
    }

    /** As a resource of {@code home} would refer to it. */
    public static String relative(QualifiedName name, String home) {
        return name.namespace().equals(home) ? name.name() : name.toString();
    }

    private static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
