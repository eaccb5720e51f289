package io.pumphouse.planner.resolve;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Direction;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a pump or writer refers to, noted while it is resolved and so known even if it is invalid. */
public final class Links {
    final Set<ResourceId> dependencies = new TreeSet<>();
    final Map<ResourceId, Set<Direction>> streams = new TreeMap<>();
    final Map<ResourceId, List<Problem>> causes = new HashMap<>();
    final Set<String> from = new LinkedHashSet<>();
    String into = "";

    @Nullable
    QualifiedName runtime;

    /** The streams, servers and runtime that it needs, at any remove. */
    public Set<ResourceId> dependencies() {
        return dependencies;
    }

    /** The streams that it may use, and how it does. */
    public Map<ResourceId, Set<Direction>> streams() {
        return streams;
    }

    /** The errors of a stream in the direction in which it is used here. */
    public List<Problem> errorsOf(ResourceId stream) {
        return causes.getOrDefault(stream, List.of());
    }

    public List<String> from() {
        return List.copyOf(from);
    }

    public String into() {
        return into;
    }

    /** The one that a pump names; null for a writer. */
    public @Nullable QualifiedName runtime() {
        return runtime;
    }
}
