package io.pumphouse.cli.status;

import io.pumphouse.cli.cluster.Activity;
import io.pumphouse.crds.MemberStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one pump or writer.
 *
 * @param activity null unless it runs and its pod could be asked
 */
public record Examination(
        String resource,
        String phase,
        boolean ready,
        @Nullable MemberStatus status,
        @Nullable Activity activity,
        List<Cause> causes) {}
