package io.pumphouse.operator.workload;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.pumphouse.crds.Api;
import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.operator.cluster.Ownership;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.util.Map;
import java.util.TreeMap;

/** The names and labels of a runtime's objects. State is found by them, so they never change. */
public record ChildNames(QualifiedName runtime) {
    private static final String PREFIX = "pumphouse-";
    /** A StatefulSet's name, with eleven more characters, must fit in a label. */
    private static final int LONGEST = 52 - PREFIX.length();

    private static final int HASH_LENGTH = 8;

    /** Also names the NetworkPolicy. */
    public QualifiedName statefulSet() {
        return child("");
    }

    public QualifiedName pod() {
        return child("-0");
    }

    public QualifiedName claim() {
        return child("-state");
    }

    /** The Secret with the token and the state mark. */
    public QualifiedName identity() {
        return child("-identity");
    }

    public QualifiedName planShard(int index) {
        return child("-" + PlanFiles.shardName(index));
    }

    public String madeFor() {
        return new ResourceId(ResourceKind.RUNTIME, runtime).toString();
    }

    Map<String, String> selector() {
        return new TreeMap<>(
                Map.of("app.kubernetes.io/name", "pumphouse-runtime", Api.GROUP + "/runtime", shortName()));
    }

    ObjectMetaBuilder metadata(QualifiedName child) {
        return Ownership.metadata(child, madeFor()).addToLabels(selector());
    }

    private QualifiedName child(String suffix) {
        return new QualifiedName(runtime.namespace(), PREFIX + shortName() + suffix);
    }

    /** A resource's name may be longer than a host's, and may hold dots. */
    private String shortName() {
        String name = runtime.name();
        if (name.length() <= LONGEST && !name.contains(".")) {
            return name;
        }
        return name.replace('.', '-').substring(0, Math.min(name.length(), LONGEST - HASH_LENGTH - 1)) + "-"
                + Json.fingerprint(name).substring(0, HASH_LENGTH);
    }
}
