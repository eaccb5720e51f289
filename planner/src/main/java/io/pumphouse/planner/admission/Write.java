package io.pumphouse.planner.admission;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.Api;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.crds.RunState;
import io.pumphouse.crds.SinkWriterSpec;
import io.pumphouse.planner.api.ResourceId;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A resource as somebody asks to store it.
 *
 * @param old what it replaces; null if it is new
 */
public record Write(CustomResource<?, ?> resource, @Nullable CustomResource<?, ?> old, boolean dryRun) {
    /** With the value {@code warn}, this annotation turns each refusal into a warning. */
    static final String ADMISSION = Api.GROUP + "/admission";

    public ResourceId id() {
        return ResourceId.of(resource);
    }

    /** Whether it must pass whatever is wrong: it leaves the spec alone, or it stops a pump or writer. */
    public boolean isExempt() {
        return old != null
                && (Objects.equals(old.getSpec(), resource.getSpec()) || (isStarted(old) && !isStarted(resource)));
    }

    boolean wantsOnlyWarnings() {
        Map<String, String> annotations = resource.getMetadata().getAnnotations();
        return annotations != null && "warn".equals(annotations.get(ADMISSION));
    }

    private static boolean isStarted(CustomResource<?, ?> resource) {
        Object spec = resource.getSpec();
        return (spec instanceof PumpSpec pump && pump.state() == RunState.STARTED)
                || (spec instanceof SinkWriterSpec writer && writer.state() != RunState.STOPPED);
    }

    @Override
    public String toString() {
        return id().toString();
    }
}
