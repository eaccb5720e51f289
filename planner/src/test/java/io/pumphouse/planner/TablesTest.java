package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.runtime;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.TableScan;
import org.junit.jupiter.api.Test;

/** Streams whose mode is Table. */
class TablesTest {
    private static final HasMetadata ENRICH =
            pump("enrich", "INSERT INTO results SELECT STREAM o.* FROM orders o NATURAL JOIN known", "state: Started");

    private final Cluster cluster = Cluster.withKafka();

    private static HasMetadata table(String directory, String more) {
        return stream(
                "known",
                COLUMNS + ", server: FILE_SERVER, mode: Table, options: {FORMAT_TYPE: csv, CACHE_TTL: 5s, DIRECTORY: "
                        + directory + "}" + more);
    }

    private void applyAll() {
        cluster.apply(runtime("default", "dataVolumes: [{name: data, claimName: data}]"), table("first", ""), ENRICH);
    }

    @Test
    void aTableIsNoInputAndHasNoPositionToLose() {
        applyAll();
        cluster.apply(table("second", ""));

        PumpPlan plan = cluster.pumpPlan("enrich");
        assertThat(plan.running()).isTrue();
        assertThat(plan.inputs()).extracting(input -> input.name().name()).containsExactly("orders");
        Options options = plan.tables().get(0).foreign().options();
        assertThat(options.duration(TableScan.CACHE_TTL)).hasSeconds(5);
        assertThat(options.values().get("DIRECTORY").value()).isEqualTo("second");
    }

    @Test
    void aPumpMayFillATableFromWhatWasJoinedToIt() {
        applyAll();
        cluster.apply(Cluster.topic("results", "FORMAT_TYPE: json"), started("learn", "results", "known"));

        assertThat(cluster.running()).containsExactlyInAnyOrder("enrich", "learn");
    }

    @Test
    void aTableHasNoTimeAndIsNoSource() {
        applyAll();
        cluster.apply(started("copy", "known", "results"));
        assertThat(cluster.status("Pump", "copy")).contains("a pump reads a stream");

        cluster.apply(table("first", ", rowtime: {lateness: 1s}"));
        assertThat(cluster.status("ForeignStream", "known")).contains("takes no rowtime");
    }
}
