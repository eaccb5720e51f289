package io.pumphouse.engine.step.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TallyTest {
    @Property(tries = 60, seed = "9")
    void countsAsAMapDoesWhileItGrowsAndEmpties(@ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int values) {
        Random random = new Random(seed);
        Tally tally = new Tally();
        Map<Cell, Long> model = new HashMap<>();
        for (int step = 0; step < 8 * values; step++) {
            int number = random.nextInt(values);
            Cell value = number % 3 == 2 ? Cell.of(("v" + number).getBytes(UTF_8)) : new Cell(number, null);
            boolean takeOut = step > 2 * values || random.nextInt(4) == 0;
            long times = takeOut ? -model.getOrDefault(value, 0L) : 1 + random.nextInt(3);
            if (times != 0) {
                tally.add(value.bits(), value.bytes(), times);
                model.merge(value, times, (old, more) -> old + more == 0 ? null : old + more);
            }
            assertThat(tally.contains(value.bits(), value.bytes())).isEqualTo(model.containsKey(value));
            if (step % values == 0) {
                assertThat(contents(tally)).isEqualTo(model);
            }
        }
        assertThat(contents(tally)).isEqualTo(model).hasSize(tally.size());
    }

    private static Map<Cell, Long> contents(Tally tally) {
        Map<Cell, Long> contents = new HashMap<>();
        for (int number = 0; number < tally.size(); number++) {
            contents.put(tally.value(number), tally.times(number));
        }
        return contents;
    }
}
