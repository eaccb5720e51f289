package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Min;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status of a pump or a writer. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record MemberStatus(
        @JsonPropertyDescription(
                "The generation that this status is about; -1 until the operator has seen the resource.")
        @Default("-1")
        @Min(-1)
        long observedGeneration,

        @JsonPropertyDescription("Running, Stopped, Waiting, Starting, Retrying, Completed, Failed or Invalid.")
        @Nullable
        String phase,

        @JsonPropertyDescription("What is wrong or awaited, and the fix.") @Nullable
        String message,

        @JsonPropertyDescription("Ready, and Reconciling or Stalled while either holds.")
        List<StatusCondition> conditions,

        @JsonPropertyDescription("The streams that it reads.") @Nullable
        String from,

        @JsonPropertyDescription("The stream or server that it writes to.") @Nullable
        String into,

        @JsonPropertyDescription("The PumpRuntime that runs it.") @Nullable
        String runtime,

        @JsonPropertyDescription("Rows that it has inserted or delivered.") @Min(0) @Nullable
        Long rows,

        @JsonPropertyDescription("Rows that it has read.") @Min(0) @Nullable
        Long rowsIn,

        @JsonPropertyDescription("Dead letters that it holds now.") @Min(0) @Nullable
        Long errors,

        @JsonPropertyDescription("Records with no row in them, such as tombstones.") @Min(0) @Nullable
        Long skipped,

        @JsonPropertyDescription("Bytes that wait in its spools.") @Min(0) @Nullable
        Long backlogBytes,

        @JsonPropertyDescription("How far it is behind its source.") @Nullable
        String lag,

        @JsonPropertyDescription("ExactlyOnce, AtLeastOnce or BestEffort.") @Nullable
        String delivery,

        @JsonPropertyDescription("What keeps delivery from being exactly once.") @Nullable
        String deliveryReason,

        @JsonPropertyDescription("The time up to which rows are taken to have arrived.") @Nullable
        String watermark,

        @JsonPropertyDescription("The partition, file or stream that holds the watermark back.") @Nullable
        String watermarkHeldBy,

        @JsonPropertyDescription("The origin and cause of the newest dead letter.") @Nullable
        String lastBadRow,

        @JsonPropertyDescription("How to reach it, if it listens on a port.") @Nullable
        ListenerStatus listener,

        @JsonPropertyDescription("Each option in force, and where it came from.")
        List<OptionStatus> options)
        implements ResourceStatus {
    public MemberStatus {
        conditions = conditions == null ? List.of() : conditions;
        options = options == null ? List.of() : options;
    }
}
