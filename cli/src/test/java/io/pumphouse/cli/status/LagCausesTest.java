package io.pumphouse.cli.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.cli.cluster.Activity;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Sample;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.crds.Pump;
import io.pumphouse.model.Json;
import io.pumphouse.model.report.Bottleneck;
import io.pumphouse.model.report.Shares;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LagCausesTest {
    private static final Member FEEDER = member("feeder", "orders", "middle");
    private static final Member READER = member("reader", "middle", "out");

    private static Member member(String name, String from, String into) {
        return Member.of(Json.read("""
                {"metadata": {"name": "%s", "namespace": "shop"}, "status": {"from": "%s", "into": "%s", "runtime": "default"}}
                """.formatted(name, from, into).getBytes(UTF_8), Pump.class));
    }

    private static Activity lagging(double cores, Bottleneck... found) {
        return new Activity(1, 1, 9000L, new Shares(Map.of(), Map.of(), 0, 0, 0, 0), false, List.of(found), cores, 0.5);
    }

    private static List<String> causes(Activity feeder, Activity reader) {
        Sample sample = new Sample(Map.of(FEEDER.id(), feeder, READER.id(), reader), List.of());
        return new LagCauses(new Topology(List.of(FEEDER, READER)), sample)
                .of(READER).stream()
                        .map(cause -> cause.reason() + " " + cause.culprit())
                        .toList();
    }

    @Test
    void aReadersLagIsFollowedToItsFeeder() {
        assertThat(causes(lagging(0.1, new Bottleneck(Bottleneck.Kind.LOOKUP, "prices", 0.9)), lagging(0.1)))
                .containsExactly("Lookup Pump shop/feeder");
    }

    @Test
    void aPodAtItsLimitComesFirst() {
        assertThat(causes(lagging(0.49), lagging(0.49, new Bottleneck(Bottleneck.Kind.SINK, "", 0.9))))
                .containsExactly("Cpu PumpRuntime shop/default", "Sink Pump shop/reader");
    }

    @Test
    void heldTimeIsListedAfterFaults() {
        Cause time = new Cause("Time", "Pump shop/a", List.of(), "");
        Cause fault = new Cause("InvalidSql", "Pump shop/b", List.of(), "");
        assertThat(new Overview(List.of(), List.of(time, fault)).attention()).containsExactly(fault, time);
    }

    @Test
    void aLagWithNoCauseIsSaidToBeOne() {
        assertThat(causes(lagging(0.1), lagging(0.1))).containsExactly("Unknown Pump shop/reader");
    }
}
