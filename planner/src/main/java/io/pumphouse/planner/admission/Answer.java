package io.pumphouse.planner.admission;

import io.pumphouse.planner.api.ResourceId;
import java.util.List;
import java.util.Set;

/**
 * What to tell whoever writes a resource.
 *
 * @param refusals empty if it may be stored
 * @param grounds the other resources on which a refusal rests; not for the applicant's eyes
 */
public record Answer(List<String> refusals, List<String> warnings, Set<ResourceId> grounds) {
    public static Answer allowing(List<String> warnings) {
        return new Answer(List.of(), warnings, Set.of());
    }

    public boolean allows() {
        return refusals.isEmpty();
    }
}
