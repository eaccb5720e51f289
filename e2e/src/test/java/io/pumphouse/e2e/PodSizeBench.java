package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The memory and idle CPU of a real pod, with the default limit, whose pumps copy from Kafka to Kafka exactly once. */
class PodSizeBench extends ClusterTest {
    private static final int PUMPS = 100;
    private static final int ROWS_OF_ONE = 1_000_000;
    private static final int ROWS_OF_EACH = 20_000;
    private static final long SETTLING_MILLIS = 15_000;
    private static final long IDLE_MILLIS = 15_000;

    @Test
    void onePump() {
        Supplier<List<String>> out = copyTenRows();
        IntStream.range(10, ROWS_OF_ONE).forEach(id -> kafka.send("in", 0, row(id)));
        awaitIds(out, ROWS_OF_ONE);
        recordPeak("one-pump", "One Kafka pump, at its peak while it copies a million rows", 150);
    }

    @Test
    void aHundredPumps() {
        for (int pump = 0; pump < PUMPS; pump++) {
            kafka.create("in" + pump, 1);
            kafka.create("out" + pump, 1);
            for (int id = 0; id < ROWS_OF_EACH; id++) {
                kafka.send("in" + pump, 0, row(id));
            }
        }
        space.apply(IntStream.range(0, PUMPS)
                .mapToObj(pump -> COPY.replaceAll("\\b(ids|copies|copy|NS-in|NS-out)\\b", "$1" + pump))
                .collect(joining("---\n")));
        eventually().until(() -> space.pump("copy0").rows() > 0);
        String life = space.podLife();
        for (int pump = 0; pump < PUMPS; pump++) {
            Supplier<List<String>> out = kafka.committed("out" + pump);
            awaitIds(out, ROWS_OF_EACH);
            out.get().clear();
        }
        Rig.pause(SETTLING_MILLIS);
        double before = Rig.cpuSeconds(space.pod());
        long began = System.nanoTime();
        Rig.pause(IDLE_MILLIS);
        double percent = 100 * (Rig.cpuSeconds(space.pod()) - before) / ((System.nanoTime() - began) / 1e9);

        assertThat(space.podLife()).as("the pod that began the copying").isEqualTo(life);
        recordPeak("many-pumps", "100 Kafka pumps in one pod, at its peak while each copies 20,000 rows", 512);
        Figures.record(new Figure(
                "pod-many-pumps-idle",
                "100 Kafka pumps in one pod, idle",
                "under 5% of a core",
                String.format(Locale.ROOT, "%.1f%%", percent),
                percent < 5));
    }

    private void recordPeak(String name, String work, long target) {
        long peak = Rig.residentMegabytes(space.pod(), "VmHWM");
        Figures.record(new Figure("pod-" + name, work, target + " MB resident", peak + " MB", peak <= target));
    }

    private static String row(int id) {
        return "{\"id\":" + id + ",\"note\":\"" + "x".repeat(170) + "\"}";
    }
}
