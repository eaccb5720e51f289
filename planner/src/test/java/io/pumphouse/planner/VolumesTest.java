package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.qualify;
import static io.pumphouse.planner.Cluster.runtime;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.planner.api.PlanningMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VolumesTest {
    private final Cluster cluster = new Cluster(PlanningMode.CLUSTER);

    @Test
    void withNoDataVolumesPathsStartAtData() {
        cluster.apply(folder("a", "in"), folder("b", "/data/in/"), started("p", "a", "b"));
        assertThat(cluster.status("Pump", "p")).startsWith("INVALID Cycle");

        cluster.apply(folder("b", "done"));
        assertThat(cluster.outcome.plans().get(qualify("default")).dataPaths()).containsExactly("/data");
        assertThat(cluster.running()).containsExactly("p");
    }

    @Test
    void eachRuntimeHasADataFolderOfItsOwn() {
        cluster.apply(folder("a", "one"), folder("b", "two"), started("p", "a", "b"));
        cluster.apply(folder("other/a", "two"), folder("other/b", "one"), started("other/q", "a", "b"));

        assertThat(cluster.running()).containsExactlyInAnyOrder("p", "q");
    }

    @Test
    void severalWorkersNeedAVolumeForFilesAndThePumpRunsOnUntilThereIsOne() {
        cluster.apply(runtime("default", "workers: 1"), folder("a", "in"), folder("b", "out"), started("p", "a", "b"));

        cluster.apply(runtime("default", "workers: 3"));
        assertThat(cluster.status("PumpRuntime", "default"))
                .startsWith("EDIT_HELD")
                .contains("ReadWriteMany");
        assertThat(cluster.outcome.runtimes().get(qualify("default")).workerCount())
                .isOne();
        assertThat(cluster.running()).containsExactly("p");

        cluster.apply(runtime("default", "workers: 3, dataVolumes: [{name: f, claimName: f, mountPath: /data}]"));
        assertThat(cluster.outcome.runtimes().get(qualify("default")).workerCount())
                .isEqualTo(3);
        assertThat(cluster.running()).containsExactly("p");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/var/lib/pumphouse",
                "/var/lib/pumphouse/x",
                "/var",
                "/",
                "/data/../var/lib/",
                "//var/lib/pumphouse",
                "/../var/lib",
                "/etc/pumphouse",
                "/tmp",
                "data"
            })
    void noDataVolumeShowsOrHidesPlanOrState(String path) {
        cluster.apply(runtime("default", "dataVolumes: [{name: files, claimName: files, mountPath: '" + path + "'}]"));

        assertThat(cluster.status("PumpRuntime", "default")).startsWith("INVALID InvalidSpec: mountPath");
    }

    private static HasMetadata folder(String name, String directory) {
        return stream(
                name, COLUMNS + ", server: FILE_SERVER, options: {FORMAT_TYPE: csv, DIRECTORY: '" + directory + "'}");
    }
}
