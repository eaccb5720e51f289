package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GraphCommandTest extends AgainstFakeCluster {
    private static Invocation offline(String manifests, String form) {
        return Invocation.withInput(FakeCluster.complete(manifests), "graph", "-o", form, "-f", "-")
                .exits(0);
    }

    @Test
    void drawsManifestsAndAClusterAlike() {
        String tree = """
                stream/orders  on broker
                └─ pump/pick  Started
                   └─ stream/large
                      └─ pump/add  Started
                         └─ stream/totals
                            └─ writer/send  Started, to IN_MEMORY_QUEUE
                """;
        assertThat(offline(SERVER + PIPELINE, "text").out()).isEqualTo(tree);
        assertThat(cluster.apply(SERVER + PIPELINE)
                        .run("graph", "--interval", "0s")
                        .exits(0)
                        .out())
                .isEqualTo(tree.replace("Started", "Running"));
        assertThat(offline(SERVER + PIPELINE, "json").out())
                .contains("{\"from\":\"Pump default/pick\",\"to\":\"ForeignStream default/large\"}");
    }

    @Test
    void drawsACycle() {
        Invocation graph = offline(
                PIPELINE.replace("amount FROM orders WHERE amount > 5", "CAST(total AS INTEGER) FROM totals"), "text");
        assertThat(graph.out()).contains("stream/large  (see above)");
    }

    @Test
    void namesStayText() {
        String odd = SERVER + PIPELINE.replace("FROM orders WHERE", "FROM \\\"a\\\"\\\"]; <b>\\\\\\e\\\" WHERE");
        assertThat(offline(odd, "text").out()).contains("stream/a\"]; <b>\\\\u001b");
        assertThat(offline(odd, "dot").out())
                .contains("n1 [shape=ellipse, label=\"stream/a\\\"]; <b>\\\\\\\\u001b\"];", "n1 -> n6;");
        assertThat(offline(odd, "mermaid").out())
                .contains("n1([\"stream/a#34;#93;#59; #60;b#62;#92;#92;u001b\"])", "n1 --> n6");
    }
}
