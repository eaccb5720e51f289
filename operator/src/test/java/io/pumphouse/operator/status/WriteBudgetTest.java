package io.pumphouse.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteBudgetTest {
    @Test
    void givesFiveWritesASecondAndStarvesNobody() {
        WriteBudget budget = new WriteBudget();
        List<Integer> writers = new ArrayList<>();
        for (int millis = 0; millis < 10_000; millis += 50) {
            for (int pump = 0; pump < 25; pump++) {
                if (budget.waitFor("pump-" + pump, Instant.ofEpochSecond(100).plusMillis(millis))
                        .isZero()) {
                    writers.add(pump);
                }
            }
        }
        assertThat(writers).hasSize(50);
        assertThat(new HashSet<>(writers)).hasSize(25);
    }
}
