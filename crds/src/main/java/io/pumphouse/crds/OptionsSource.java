package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** One entry of {@code optionsFrom}. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ValidationRule(
        value = "[has(self.configMapRef), has(self.secretRef), has(self.configMapKeyRef), has(self.secretKeyRef)]"
                + ".exists_one(given, given)",
        message = OptionsSource.ONE_SOURCE)
@ValidationRule(
        value = "has(self.option) == (has(self.configMapKeyRef) || has(self.secretKeyRef))",
        message = OptionsSource.OPTION_WITH_KEY)
public record OptionsSource(
        @JsonPropertyDescription("Each key is an option; a key that ends in .properties is a file of options.")
        @Nullable
        ObjectRef configMapRef,

        @JsonPropertyDescription("As configMapRef. For any kind but ForeignServer the Secret needs the label "
                + "pumphouse.io/stream-options: \"true\".")
        @Nullable
        ObjectRef secretRef,

        @JsonPropertyDescription("The option that configMapKeyRef or secretKeyRef sets.") @Nullable
        String option,

        @JsonPropertyDescription("The key of a ConfigMap that holds the value of option.") @Nullable
        KeyRef configMapKeyRef,

        @JsonPropertyDescription("The key of a Secret that holds the value of option.") @Nullable
        KeyRef secretKeyRef) {

    public static final String ONE_SOURCE =
            "give exactly one of configMapRef, secretRef, configMapKeyRef and secretKeyRef";
    public static final String OPTION_WITH_KEY =
            "option goes with configMapKeyRef or secretKeyRef, and each of them needs it";
}
