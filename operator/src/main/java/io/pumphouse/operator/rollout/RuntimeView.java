package io.pumphouse.operator.rollout;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.MemberReport;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a runtime now.
 *
 * @param workers what its pod was started with, also while that starts or ends; 0 if it has no pod
 * @param heard null unless the pod has answered lately
 */
public record RuntimeView(
        int workers, @Nullable Heard heard, @Nullable Obstacle obstacle) {
    public static final RuntimeView NO_POD = new RuntimeView(0, null, null);

    /**
     * A pod's answer.
     *
     * @param pipelines for each member, the fingerprint of the pipeline that the pod runs it in
     */
    public record Heard(
            @Nullable String planHash, Map<MemberId, String> pipelines, Map<MemberId, MemberReport> members) {}

    public boolean podExists() {
        return workers > 0;
    }

    public Optional<MemberReport> report(MemberId member) {
        return Optional.ofNullable(heard).map(answer -> answer.members().get(member));
    }

    public boolean confirmsPipeline(MemberId member, @Nullable String fingerprint) {
        return heard != null
                && fingerprint != null
                && fingerprint.equals(heard.pipelines().get(member));
    }

    /** Whether a member's status may differ from what the earlier view gave. A clock that moves on is no news. */
    boolean hasNews(MemberId member, RuntimeView earlier) {
        if (heard == null || earlier.heard == null || !Objects.equals(obstacle, earlier.obstacle)) {
            return true;
        }
        return !Objects.equals(
                        heard.pipelines().get(member), earlier.heard.pipelines().get(member))
                || !report(member)
                        .map(MemberReport::withoutClocks)
                        .equals(earlier.report(member).map(MemberReport::withoutClocks));
    }

    public boolean confirmsPlan(String hash) {
        return heard != null && hash.equals(heard.planHash());
    }
}
