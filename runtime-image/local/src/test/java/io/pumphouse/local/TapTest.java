package io.pumphouse.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.local.sim.AbsentCrew;
import io.pumphouse.local.sim.Plans;
import io.pumphouse.local.sim.Simulation;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.report.TapPage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TapTest {
    private static final StreamPlan IN = Plans.external("in", "PASSWORD", "se\"same");
    private static final StreamPlan MIDDLE = Plans.inMemory("middle");

    private Simulation world;

    @BeforeEach
    void begin(@TempDir Path folder) {
        world = new Simulation(folder, 3);
        world.apply(Plans.pipeline(Plans.divide("p", IN, MIDDLE, 0).started(), Plans.writer("w", "middle", true)));
        world.runSeconds(2);
    }

    private TapPage read(String id, TapTarget.Kind kind, String name) {
        return world.host().tap(id, new TapTarget(kind, new QualifiedName("ns", name)));
    }

    private static List<String> rows(TapPage page) {
        return page.runs().stream()
                .flatMap(run -> run.rows().stream())
                .map(row -> String.join(" ", row.values().subList(1, 3)))
                .toList();
    }

    @Test
    void showsEachTargetsRowsOnceWithSecretsHidden() {
        Supplier<List<List<String>>> all = () -> List.of(
                rows(read("a", TapTarget.Kind.PUMP, "p")),
                rows(read("b", TapTarget.Kind.STREAM, "middle")),
                rows(read("c", TapTarget.Kind.WRITER, "w")),
                rows(read("d", TapTarget.Kind.STREAM, "in")));
        assertThat(all.get()).allMatch(List::isEmpty);
        world.topic("in").add(0, "1,a,5", "2,open se\"same,50");
        world.runSeconds(2);
        List<String> out = List.of("\"a\" 20", "\"open ***\" 2");
        assertThat(all.get()).containsExactly(out, out, out, List.of("\"a\" 5", "\"open ***\" 50"));
        assertThat(all.get()).allMatch(List::isEmpty);
    }

    @Test
    void dropsAndCountsWhatItCannotHoldAndEveryRowIsStillDelivered() {
        world.largestFetch = 500;
        assertThat(read("a", TapTarget.Kind.PUMP, "p").fresh()).isTrue();
        IntStream.range(0, 2500).forEach(n -> world.topic("in").add(0, "1,a,1"));
        world.until(() -> world.table("w").rows.size() == 2500);
        TapPage page = read("a", TapTarget.Kind.PUMP, "p");
        assertThat(rows(page)).hasSize(1000);
        assertThat(page.dropped()).isEqualTo(1500);
        assertThat(page.fresh()).isFalse();
    }

    @Test
    void tapsAreFewAndOneThatIsNotReadIsForgotten() {
        IntStream.range(0, 8).forEach(id -> read("t" + id, TapTarget.Kind.PUMP, "p"));
        assertThatThrownBy(() -> read("more", TapTarget.Kind.PUMP, "p")).hasMessageContaining("8 taps are open");
        world.host().closeTap("t7");
        read("more", TapTarget.Kind.PUMP, "p");
        world.runSeconds(20);
        assertThat(read("t0", TapTarget.Kind.PUMP, "p").fresh()).isTrue();
    }

    @Test
    void saysWhatItCannotShow(@TempDir Path folder) {
        assertThatThrownBy(() -> read("a", TapTarget.Kind.STREAM, "other")).hasMessageContaining("no running pump");
        world = new Simulation(folder, 3);
        world.crew = new AbsentCrew(folder.resolve("shared"));
        world.apply(Plans.pipeline(
                Plans.copy("q", MIDDLE, Plans.external("out")).started(),
                Plans.copy("p", IN, MIDDLE).started()));
        assertThatThrownBy(() -> read("a", TapTarget.Kind.PUMP, "p"))
                .hasMessageContaining("stay on the runtime's workers");
        assertThatThrownBy(() -> read("a", TapTarget.Kind.STREAM, "in"))
                .hasMessageContaining("stay on the runtime's workers");
        assertThat(read("a", TapTarget.Kind.PUMP, "q").notes())
                .singleElement()
                .asString()
                .contains("at each checkpoint");
    }
}
