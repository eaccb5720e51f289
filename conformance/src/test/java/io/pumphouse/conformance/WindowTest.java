package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.GroupKeys;
import io.pumphouse.engine.step.Pausing;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
    private static final SqlType AMOUNT = SqlType.decimal(25, 2);

    private static Session totals() {
        return new Session()
                .stream("s", "ts TIMESTAMP, k VARCHAR, v " + AMOUNT).stream(
                                "t",
                                "w BIGINT, k VARCHAR, n BIGINT, total DECIMAL(38,2), low " + AMOUNT + ", mean "
                                        + AMOUNT)
                        .pump(
                                "INSERT INTO t SELECT STREAM UNIX_TIMESTAMP(FLOOR(ts TO MINUTE)) / 60000, k, COUNT(*), SUM(v), MIN(v), AVG(v)"
                                        + " FROM s GROUP BY FLOOR(ts TO MINUTE), k");
    }

    @Property(tries = 40, seed = "3")
    void restartsAndEvictionChangeNeitherResultsNorTheirOrder(@ForAll long seed) {
        Random random = new Random(seed);
        Session calm = totals();
        Session disturbed = totals();
        Map<String, List<BigDecimal>> model = new HashMap<>();
        long watermark = -200;
        int late = 0;
        for (int i = 0; i < 400; i++) {
            long second = watermark - 30 + random.nextInt(200);
            String key = "k" + random.nextInt(25);
            BigDecimal value = ArithmeticTest.value(AMOUNT, random);
            long minute = Math.floorDiv(second, 60L);
            boolean isLate = (minute + 1) * 60 <= watermark;
            late += isLate ? 1 : 0;
            if (!isLate) {
                model.computeIfAbsent(minute + " | " + key, unused -> new ArrayList<>())
                        .add(value);
            }
            for (Session session : List.of(calm, disturbed)) {
                session.watermark(watermark * 1_000_000);
                session.send(List.of(Instant.ofEpochSecond(second) + "|" + key + "|" + value.toPlainString()));
            }
            watermark += random.nextInt(3);
            switch (random.nextInt(40)) {
                case 0 -> disturbed.restart();
                case 1 -> disturbed.evict();
                case 2 -> disturbed.checkpoint();
                default -> {}
            }
        }
        calm.watermark(Receiver.END_OF_TIME);
        disturbed.watermark(Receiver.END_OF_TIME);

        assertThat(calm.output)
                .containsExactlyInAnyOrderElementsOf(
                        model.entrySet().stream().map(WindowTest::result).toList());
        assertThat(disturbed.output).isEqualTo(calm.output);
        assertThat(disturbed.badRows).hasSize(late);
    }

    private static String result(Map.Entry<String, List<BigDecimal>> group) {
        List<BigDecimal> values = group.getValue();
        BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        return group.getKey() + " | " + values.size() + " | " + sum + " | " + Collections.min(values) + " | "
                + sum.divide(BigDecimal.valueOf(values.size()), 2, RoundingMode.HALF_UP);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HOP(ts, INTERVAL '1' MINUTE, INTERVAL '1' MINUTE), k",
                "SESSION ON k TIMEOUT AFTER INTERVAL '1' MINUTE"
            })
    void moreKeysThanFitInMemoryCloseAPartAtATime(String window) {
        int keys = 5000;
        long room = 100_000;
        Session session = new Session()
                .stream("s", "ts TIMESTAMP, k INT").stream("t", "k INT")
                        .pump("INSERT INTO t SELECT STREAM k FROM s GROUP BY " + window);
        session.send(IntStream.range(0, keys)
                .mapToObj(key -> "2026-01-01 10:00:00|" + key)
                .toList());
        session.watermark(Session.micros("2026-01-01 10:00:00"));
        session.evict();
        Pausing step = (Pausing) session.statefulSteps().iterator().next();
        step.pauseAbove(room);

        session.watermark(Receiver.END_OF_TIME);
        while (step.paused()) {
            assertThat(step.heapBytes()).isLessThan(2 * room);
            assertThat(session.outputWatermark).isEqualTo(Session.micros("2026-01-01 10:00:00"));
            session.evict();
            step.resume();
        }

        assertThat(step.heapBytes()).isLessThan(2 * room);
        assertThat(Set.copyOf(session.output)).hasSize(keys).hasSameSizeAs(session.output);
        assertThat(session.outputWatermark).isEqualTo(Receiver.END_OF_TIME);
    }

    @Test
    void aLargeWindowIsStoredByChangesClosedInBatchesAndThenDeleted() {
        Session session = totals();
        session.send(IntStream.range(0, 20_000)
                .mapToObj(key -> "2026-01-01 10:00:00|" + key + "|1")
                .toList());
        session.evict();
        MemoryState state = session.state.get("window-1");
        state.writes = 0;
        session.send(List.of("2026-01-01 10:00:01|7|2"));
        session.checkpoint();
        assertThat(state.writes).isEqualTo(1);

        session.watermark(Receiver.END_OF_TIME);
        session.checkpoint();
        assertThat(session.output)
                .hasSize(20_000)
                .filteredOn(row -> row.endsWith("| 7 | 2 | 3.00 | 1.00 | 1.50"))
                .hasSize(1);
        assertThat(session.largestBatch).isEqualTo(1024);
        assertThat(state.entries).hasSize(GroupKeys.KEY_GROUPS);
    }
}
