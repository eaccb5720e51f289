package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Quantity;
import org.jspecify.annotations.Nullable;

/** The claim that holds the state of a runtime. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record StorageSpec(
        @JsonPropertyDescription("The size of the claim. It can grow if its class allows, and never shrinks.") @Nullable
        Quantity size,

        @JsonPropertyDescription(
                "The class of the claim, used when the claim is created. The default is that of the cluster.")
        @Nullable
        String storageClassName,

        @JsonPropertyDescription("The class of the claim that several workers share, which must offer ReadWriteMany. "
                + "The default is storageClassName.")
        @Nullable
        String sharedClassName) {}
