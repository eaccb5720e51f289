package io.pumphouse.planner.graph;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Direction;
import io.pumphouse.planner.api.ResourceId;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The pumps and writers that cannot be planned, by the streams that they use. Most are in no pipeline. */
public final class InvalidMembers {
    private final Map<QualifiedName, Set<ResourceId>> startedUsers = new HashMap<>();
    private final Map<QualifiedName, Set<ResourceId>> readers = new HashMap<>();

    public void add(ResourceId member, boolean started, Map<ResourceId, Set<Direction>> streams) {
        streams.forEach((stream, directions) -> {
            if (started) {
                startedUsers
                        .computeIfAbsent(stream.name(), unused -> new TreeSet<>())
                        .add(member);
            }
            if (directions.contains(Direction.SOURCE)) {
                readers.computeIfAbsent(stream.name(), unused -> new TreeSet<>())
                        .add(member);
            }
        });
    }

    Set<ResourceId> startedUsersOf(QualifiedName stream) {
        return startedUsers.getOrDefault(stream, Set.of());
    }

    /** By name, whether started or not. */
    Set<ResourceId> readersOf(QualifiedName stream) {
        return readers.getOrDefault(stream, Set.of());
    }
}
