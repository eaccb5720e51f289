package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case holds for an admin, and for a developer, who may read no server, Secret or ConfigMap. */
class AgainstClusterTest extends AgainstFakeCluster {
    private Invocation validate(String manifests) {
        Invocation result = cluster.runWith(manifests, "validate", "--against-cluster", "-f", "-");
        assertThat(result.out() + result.err()).doesNotContain("planted");
        return result;
    }

    private void running(boolean developer) {
        cluster.apply(SERVER + PIPELINE);
        cluster.forbidden.addAll(developer ? List.of("foreignservers", "secrets", "configmaps") : List.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tellsWhatEachEditDoesToState(boolean developer) {
        running(developer);
        Invocation same = validate(PIPELINE).exits(0);
        assertThat(same.out()).contains("no pump or writer changes");
        assertThat(same.err().contains("you may not read Secret")
                        || same.err().contains("you may not list ForeignServers"))
                .isEqualTo(developer);

        assertThat(validate(PIPELINE.replace("> 5", "> 6")).exits(0).out())
                .contains("Pump shop/pick: kept", "Pump shop/add: kept");
        String hourly = PIPELINE.replace("TO MINUTE", "TO HOUR");
        assertThat(validate(hourly).exits(1).out()).contains("Pump shop/add: held: StateWouldBeLost", "set epoch: 1");
        assertThat(validate(hourly.replace("\n  state: Started", "\n  state: Started\n  epoch: 1"))
                        .exits(0)
                        .out())
                .contains("Pump shop/add: restarted");
        assertThat(validate(PIPELINE.replace("SUM(amount)", "SUM(amont)"))
                        .exits(1)
                        .out())
                .contains("Pump shop/add: invalid", "did you mean amount?");
        assertThat(validate(PIPELINE.replace("name: send", "name: copy").replace("NAME: sent", "NAME: other"))
                        .exits(0)
                        .out())
                .contains("SinkWriter shop/copy: created");
        assertThat(cluster.patched).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherTopicIsHeldForThePumpThatReadsItThoughThatIsNotInTheFiles(boolean developer) {
        running(developer);
        String stream = PIPELINE.substring(0, PIPELINE.indexOf("---"))
                .replace("optionsFrom", "options: {TOPIC: other}, optionsFrom");
        assertThat(cluster.runWith(stream, "validate", "--against-cluster", "-o", "json", "-f", "-")
                        .exits(1)
                        .out())
                .contains("\"resource\":\"Pump shop/pick\",\"effect\":\"held\"", "another TOPIC", "\"epoch\":1");
    }

    @Test
    void aStoppedPumpHasStateToo() {
        running(false);
        cluster.run("stop", "--all").exits(0);
        assertThat(validate(PIPELINE.replace("TO MINUTE", "TO HOUR")).exits(1).out())
                .contains("Pump shop/add: held");
    }

    @Test
    void doesNotGuessWhileAnEditIsHeld() {
        running(false);
        String hourly = PIPELINE.replace("TO MINUTE", "TO HOUR");
        cluster.apply(hourly);
        assertThat(validate(hourly).exits(1).out()).contains("Pump shop/add: held: as now");
        assertThat(validate(PIPELINE).exits(0).out()).contains("Pump shop/add: unknown");
    }
}
