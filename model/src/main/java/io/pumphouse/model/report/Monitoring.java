package io.pumphouse.model.report;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import java.util.List;
import java.util.Map;

/** What the operator and the pods agree on, so that their metrics and logs can be read together. */
public final class Monitoring {
    /** Of a pod. Not a usual one for metrics, which a listener might have taken. */
    public static final int PORT = 6120;

    public static final String PATH = "/metrics";

    /** They name a resource. Prometheus keeps {@code namespace} for the pod's, which may be another. */
    public static final List<String> LABELS = List.of("kind", "resource_namespace", "resource_name");

    /** The environment variable that, set to false, makes a log plain text. */
    public static final String JSON_LOGS = "PUMPHOUSE_JSON_LOGS";

    public static final String RUNTIME_KIND = "PumpRuntime";

    private Monitoring() {}

    /** Name the resource that an entry of a log is about. */
    public static Map<String, String> logFields(String kind, QualifiedName name) {
        return Map.of("resource.kind", kind, "resource.namespace", name.namespace(), "resource.name", name.name());
    }

    /** As in a manifest. */
    public static String kind(MemberId member) {
        return member.kind() == MemberId.Kind.PUMP ? "Pump" : "SinkWriter";
    }
}
