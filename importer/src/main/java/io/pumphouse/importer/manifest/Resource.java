package io.pumphouse.importer.manifest;

import io.pumphouse.importer.script.Place;
import io.pumphouse.model.QualifiedName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One YAML document. */
public final class Resource {
    final String kind;
    final QualifiedName name;
    final Place place;
    final List<String> comments = new ArrayList<>();
    final Map<String, Object> labels = new LinkedHashMap<>();

    /** Its {@code spec}, or a Secret's {@code stringData}. Values are strings, maps, lists and lists of options. */
    final Map<String, Object> body = new LinkedHashMap<>();

    /** Where the last lines of the document came from, which for a pump are its SQL. */
    List<Place> lastLines = List.of();

    boolean isUnsupported;

    Resource(String kind, QualifiedName name, Place place) {
        this.kind = kind;
        this.name = name;
        this.place = place;
    }

    /** Leaves out an empty value. */
    Resource with(String field, Object value) {
        boolean isEmpty = value.equals("") || (value instanceof Collection<?> items && items.isEmpty());
        if (!isEmpty) {
            body.put(field, value);
        }
        return this;
    }

    /** As a resource of this namespace refers to another. */
    String refer(QualifiedName other) {
        return other.namespace().equals(name.namespace()) ? other.name() : other.toString();
    }
}
