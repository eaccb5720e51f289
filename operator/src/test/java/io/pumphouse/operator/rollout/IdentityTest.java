package io.pumphouse.operator.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.StateMark;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdentityTest {
    private static final Map<MemberId, Long> EPOCHS = Map.of(MemberId.pump("shop", "copy"), 1L);
    private static final StateMark STORED = new StateMark("a", 5, Map.of());

    @Test
    void aNewIdOrEpochIsRecordedAtOnce() {
        assertThat(Identity.supersedes(STORED, null, false)).isTrue();
        assertThat(Identity.supersedes(new StateMark("b", 0, Map.of()), STORED, false))
                .isTrue();
        assertThat(Identity.supersedes(new StateMark("a", 6, EPOCHS), STORED, false))
                .isTrue();
    }

    @Test
    void aGrownSequenceWaitsUntilItIsDue() {
        assertThat(Identity.supersedes(new StateMark("a", 6, Map.of()), STORED, false))
                .isFalse();
        assertThat(Identity.supersedes(new StateMark("a", 6, Map.of()), STORED, true))
                .isTrue();
        assertThat(Identity.supersedes(STORED, STORED, true)).isFalse();
    }

    @Test
    void anOlderVolumeNeverMovesItBack() {
        assertThat(Identity.supersedes(new StateMark("a", 4, EPOCHS), STORED, true))
                .isFalse();
    }
}
