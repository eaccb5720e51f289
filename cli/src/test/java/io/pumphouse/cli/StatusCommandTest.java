package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class StatusCommandTest extends AgainstFakeCluster {
    @Test
    void followsReferencesToTheCulprit() {
        cluster.apply(SERVER.replace("type: kafka", "type: kafak") + PIPELINE);
        assertThat(cluster.run("status", "add").exits(0).out())
                .startsWith("pump/add is Waiting")
                .contains(
                        "ForeignServer shop/broker (InvalidSpec), through Pump shop/pick and ForeignStream shop/orders",
                        "did you mean kafka?");
        assertThat(cluster.run("status").exits(0).out())
                .contains("pump/pick", "writer/send", "Needs attention")
                .containsOnlyOnce("did you mean kafka?");

        cluster.forbidden.add("foreignservers");
        assertThat(cluster.run("status", "pick").exits(0).out())
                .contains("ForeignStream shop/orders (MissingReference)");
    }

    @Test
    void findsTheInvalidReaderThatAPumpWaitsFor() {
        cluster.apply(SERVER + PIPELINE.replace("NAME: sent", "NAM: sent"));
        assertThat(cluster.run("status", "pick").exits(0).out()).contains("SinkWriter shop/send (InvalidOption)");
    }

    @Test
    void namesAHeldEditAndAStoppedReader() {
        cluster.apply(SERVER + PIPELINE.replace("{state: Started, stream", "{state: Stopped, stream"));
        assertThat(cluster.run("status", "pick").exits(0).out())
                .contains(
                        "SinkWriter shop/send (Stopped), through Pump shop/add", "pumphouse start writer/send -n shop");
        cluster.apply(PIPELINE).apply(PIPELINE.replace("TO MINUTE", "TO HOUR"));
        assertThat(cluster.run("status", "add", "-o", "json", "--interval", "0s")
                        .exits(0)
                        .out())
                .contains("\"reason\":\"StateWouldBeLost\",\"culprit\":\"Pump shop/add\"", "set epoch: 1");
    }

    @Test
    void withoutTheRightToReachThePodItNamesThatAndTellsWhatStatusDoes() {
        cluster.apply(SERVER + PIPELINE)
                .reported
                .put("send", Map.of("lag", "5m", "backlogBytes", 4096, "errors", 2, "lastBadRow", "\u001b[2Jx"));
        cluster.forbidden.add("pods");
        Invocation status = cluster.run("status", "send").exits(0);
        assertThat(status.err()).contains("you may not list pods in namespace shop");
        assertThat(status.out()).contains("it is 5m behind, and 4,096 bytes wait", "2 dead letters", "\\u001b[2Jx");
        assertThat(cluster.run("tap", "stream/totals").exits(1).err())
                .contains("you may not list pods in namespace shop");
    }
}
