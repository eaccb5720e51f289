package io.pumphouse.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.crds.Pump;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.ResourceId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TopologyTest {
    private static Member pump(int number, int from, int into) {
        return new Member(
                ResourceId.parse("Pump ns/p" + number),
                List.of(new QualifiedName("ns", "s" + from)),
                new QualifiedName("ns", "s" + into),
                true,
                new Pump(),
                null);
    }

    @Property(seed = "11", tries = 100)
    void eachComesOnceAndWithoutACycleAfterItsFeeders(@ForAll long seed, @ForAll boolean cycles) {
        Random random = new Random(seed);
        Topology topology = new Topology(IntStream.range(0, 12)
                .mapToObj(number -> {
                    int from = random.nextInt(8);
                    return pump(number, from, (cycles ? 0 : from + 1) + random.nextInt(8));
                })
                .toList());
        List<Member> earlier = new ArrayList<>();
        for (List<Member> wave : topology.feedersFirst()) {
            if (!cycles) {
                wave.forEach(member -> assertThat(topology.upstreamOf(member)).allMatch(earlier::contains));
            }
            earlier.addAll(wave);
        }
        assertThat(earlier).containsExactlyInAnyOrderElementsOf(topology.members());
    }
}
