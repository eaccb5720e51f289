package io.pumphouse.operator.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import org.junit.jupiter.api.Test;

class PodMemoryTest {
    @Test
    void sizesTheJvmFromTheDefaultLimit() {
        assertThat(PodMemory.ALONE.javaOptions(PodMemory.ALONE.resources(null)))
                .isEqualTo("-Xmx230m -XX:MaxDirectMemorySize=57m");
    }

    @Test
    void neverRequestsMoreThanTheLimit() {
        Quantity large = new Quantity("2Gi");
        ResourceRequirements requested =
                new ResourceRequirementsBuilder().addToRequests("memory", large).build();
        assertThat(PodMemory.ALONE.resources(requested).getLimits()).containsEntry("memory", large);

        ResourceRequirements limited = new ResourceRequirementsBuilder()
                .addToLimits("memory", new Quantity("200Mi"))
                .build();
        assertThat(PodMemory.ALONE.resources(limited).getRequests()).doesNotContainKey("memory");
    }
}
