package io.pumphouse.operator.workload;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The pod's resources, and the JVM's share of its memory. */
final class PodMemory {
    private static final String MEMORY = "memory";
    private static final String CPU = "cpu";
    private static final Quantity DEFAULT_LIMIT = new Quantity("512Mi");
    /** Classes, compiled code and stacks take about this much whatever the limit. */
    private static final long FIXED_MEBIBYTES = 128;

    private PodMemory() {}

    /** Always with a memory limit, since the JVM is sized from it. */
    static ResourceRequirements resources(@Nullable ResourceRequirements given) {
        ResourceRequirements declared = given == null ? new ResourceRequirements() : given;
        Map<String, Quantity> requests = new TreeMap<>(Objects.requireNonNullElse(declared.getRequests(), Map.of()));
        Map<String, Quantity> limits = new TreeMap<>(Objects.requireNonNullElse(declared.getLimits(), Map.of()));
        if (!limits.containsKey(MEMORY)) {
            Quantity request = requests.computeIfAbsent(MEMORY, unused -> new Quantity("256Mi"));
            limits.put(MEMORY, Collections.max(List.of(request, DEFAULT_LIMIT)));
        }
        if (!limits.containsKey(CPU)) {
            requests.putIfAbsent(CPU, new Quantity("100m"));
        }
        return new ResourceRequirementsBuilder(declared)
                .withRequests(requests)
                .withLimits(limits)
                .build();
    }

    /** What the heap and direct buffers leave is for the state store's native memory. */
    static String javaOptions(ResourceRequirements resources) {
        long limit = requireNonNull(resources.getLimits().get(MEMORY))
                        .getNumericalAmount()
                        .longValue()
                >> 20;
        long free = limit - FIXED_MEBIBYTES;
        return "-Xmx%dm -XX:MaxDirectMemorySize=%dm"
                .formatted(Math.max(48, free * 60 / 100), Math.max(16, free * 15 / 100));
    }
}
