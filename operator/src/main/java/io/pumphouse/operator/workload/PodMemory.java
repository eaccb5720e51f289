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

/**
 * The pod's resources, and the JVM's share of its memory.
 *
 * @param fixedMebibytes classes, compiled code and stacks take about this much whatever the limit
 */
record PodMemory(String defaultRequest, String defaultLimit, long fixedMebibytes) {
    static final PodMemory ALONE = new PodMemory("256Mi", "512Mi", 128);
    static final PodMemory WITH_FLINK = new PodMemory("512Mi", "1Gi", 256);

    private static final String MEMORY = "memory";
    private static final String CPU = "cpu";

    /** Always with a memory limit, since the JVM is sized from it. */
    ResourceRequirements resources(@Nullable ResourceRequirements given) {
        ResourceRequirements declared = given == null ? new ResourceRequirements() : given;
        Map<String, Quantity> requests = new TreeMap<>(Objects.requireNonNullElse(declared.getRequests(), Map.of()));
        Map<String, Quantity> limits = new TreeMap<>(Objects.requireNonNullElse(declared.getLimits(), Map.of()));
        if (!limits.containsKey(MEMORY)) {
            Quantity request = requests.computeIfAbsent(MEMORY, unused -> new Quantity(defaultRequest));
            limits.put(MEMORY, Collections.max(List.of(request, new Quantity(defaultLimit))));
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
    String javaOptions(ResourceRequirements resources) {
        long limit = requireNonNull(resources.getLimits().get(MEMORY))
                        .getNumericalAmount()
                        .longValue()
                >> 20;
        long free = limit - fixedMebibytes;
        return "-Xmx%dm -XX:MaxDirectMemorySize=%dm"
                .formatted(Math.max(48, free * 60 / 100), Math.max(16, free * 15 / 100));
    }
}
