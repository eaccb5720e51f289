package io.pumphouse.crds;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the status of every kind has. */
public sealed interface ResourceStatus permits DefinitionStatus, MemberStatus, RuntimeStatus {
    long observedGeneration();

    @Nullable
    String phase();

    @Nullable
    String message();

    List<StatusCondition> conditions();
}
