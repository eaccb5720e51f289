package io.pumphouse.engine.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class EarlyTimesTest {
    @Test
    void staysSmallAndGivesNoTimeTooSoon() {
        EarlyTimes early = new EarlyTimes();
        new Random(1).longs(10_000, 0, 100_000).forEach(oldTime -> early.add(oldTime, oldTime + 7));
        early.add(100_000, 100_007);
        assertThat(early.storedBytes()).isLessThanOrEqualTo(4096);

        for (long reached = 10_000; reached < 100_000; reached += 10_000) {
            assertThat(early.takeUpTo(reached)).isLessThanOrEqualTo(reached + 7);
        }
        assertThat(early.takeUpTo(100_000)).isEqualTo(100_007);
        assertThat(early.storedBytes()).isZero();
    }
}
