package io.pumphouse.model.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ZonedGrainTest {
    /** Clocks that change at midnight, by half an hour, just after midnight and by a whole day. */
    private static final List<String> ZONES = List.of(
            "Europe/Paris",
            "America/Sao_Paulo",
            "America/Havana",
            "Australia/Lord_Howe",
            "America/St_Johns",
            "Pacific/Apia",
            "Pacific/Chatham");

    private static final List<TimeGrain> GRAINS = List.of(TimeGrain.values());

    @Property(tries = 20_000, seed = "7")
    void unitsFollowEachOtherWithNoGapAroundAChangeOfTheClocks(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        ZonedGrain grain = new ZonedGrain(GRAINS.get(random.nextInt(GRAINS.size())), zone);
        ZoneOffsetTransition change =
                zone.getRules().nextTransition(Instant.ofEpochSecond(random.nextLong(1_000_000_000, 1_500_000_000)));
        long time = (change.toEpochSecond() + 60L * random.nextInt(-180, 180)) * 1_000_000 - random.nextInt(2);

        long start = grain.floor(time);
        long end = grain.next(start);
        assertThat(time).as("%s", grain).isBetween(start, end - 1);
        assertThat(List.of(grain.floor(start), grain.floor(end - 1), grain.floor(end)))
                .as("%s at %s", grain, time)
                .containsExactly(start, start, end);
    }
}
