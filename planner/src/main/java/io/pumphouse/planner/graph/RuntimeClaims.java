package io.pumphouse.planner.graph;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.resolve.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gives each native stream and read-once source to one runtime: that of the most senior pump which uses it. */
public final class RuntimeClaims {
    private final Map<QualifiedName, Node> owners = new HashMap<>();
    private final Map<ResourceId, Problem> refused = new TreeMap<>();

    public RuntimeClaims(Collection<Node> pumps) {
        pumps.stream().sorted(Node.SENIORITY).forEach(this::claim);
    }

    private void claim(Node pump) {
        for (QualifiedName stream : pump.footprint().joins()) {
            Node owner = owners.get(stream);
            if (owner != null
                    && !owner.footprint().runtime().equals(pump.footprint().runtime())) {
                if (pump.valid()) {
                    refused.put(pump.id(), conflict(pump, stream, owner));
                }
                return;
            }
        }
        pump.footprint().joins().forEach(stream -> owners.putIfAbsent(stream, pump));
    }

    private static Problem conflict(Node pump, QualifiedName stream, Node owner) {
        QualifiedName theirs = owner.footprint().runtime();
        String namespace = pump.id().namespace();
        return Problem.at(
                Reason.TWO_RUNTIMES,
                "stream " + stream + " can be in only one runtime, and " + owner.id() + " uses it in " + theirs
                        + " while this pump is in " + pump.footprint().runtime() + "; set runtime: "
                        + Names.relative(theirs, namespace)
                        + (theirs.namespace().equals(namespace)
                                ? ""
                                : " and add " + namespace + " to that runtime's sharedWith")
                        + ", or pass the rows through a topic or files",
                "runtime");
    }

    public Map<ResourceId, Problem> refused() {
        return refused;
    }

    public Optional<QualifiedName> runtimeOf(QualifiedName stream) {
        return Optional.ofNullable(owners.get(stream))
                .map(owner -> owner.footprint().runtime());
    }
}
