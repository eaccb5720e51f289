package io.pumphouse.operator.planning;

import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Verdict;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Treats a spec that could not be read as any other bad edit: the last accepted one stays in force. */
final class UnreadableSpecs {
    private UnreadableSpecs() {}

    /** What the planner should see in the resource's place. */
    static Optional<CustomResource<?, ?>> standIn(CustomResource<?, ?> resource, Accepted accepted) {
        if (TolerantReading.unreadableField(resource).isEmpty()) {
            return Optional.of(resource);
        }
        return Optional.ofNullable(accepted.definitions().get(ResourceId.of(resource)))
                .filter(definition -> resource.getMetadata().getUid().equals(definition.uid()))
                .map(definition -> withSpec(resource, definition.spec()));
    }

    @SuppressWarnings("unchecked") // What was accepted under a resource's id is a spec of its kind.
    private static CustomResource<?, ?> withSpec(CustomResource<?, ?> resource, Object spec) {
        try {
            CustomResource<Object, ?> copy =
                    resource.getClass().getConstructor().newInstance();
            copy.setMetadata(resource.getMetadata());
            copy.setSpec(spec);
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @param ofStandIn null when there was none */
    static Verdict verdict(String field, @Nullable Verdict ofStandIn) {
        String message =
                field + " holds a value that this operator cannot read; correct it, or install the CRDs that came"
                        + " with the operator";
        List<Problem> errors = List.of(Problem.at(Reason.INVALID_SPEC, message));
        return ofStandIn == null
                ? new Verdict(
                        Verdict.Standing.INVALID, Reason.INVALID_SPEC, message, errors, List.of(), List.of(), null)
                : new Verdict(
                        Verdict.Standing.EDIT_HELD,
                        Reason.INVALID_SPEC,
                        message + ". The last accepted spec stays in force",
                        errors,
                        List.of(),
                        ofStandIn.options(),
                        ofStandIn.member());
    }
}
