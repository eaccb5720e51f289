package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.Json;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the models over enough rows for several snapshots. */
class ScoringModelTest {
    private static final String CURSOR = "CURSOR(SELECT STREAM x, y FROM points)";

    record Point(int x, int y) {}

    private static List<Point> scattered(int count, int side) {
        Random random = new Random(side);
        return IntStream.range(0, count)
                .mapToObj(i -> new Point(random.nextInt(side), random.nextInt(side)))
                .toList();
    }

    private static List<String> run(String select, List<Point> points, boolean disturbed) {
        Session session = new Session()
                .stream("points", "ts TIMESTAMP, x INT, y INT").stream("results", "text VARCHAR")
                        .pump("INSERT INTO results SELECT STREAM " + select);
        Random random = new Random(7);
        for (int i = 0; i < points.size(); i++) {
            String time = LocalDateTime.of(2026, 1, 1, 0, 0).plusSeconds(i).format(DateTimeFormatter.ISO_DATE_TIME);
            session.send(List.of(time + "|" + points.get(i).x + "|" + points.get(i).y));
            session.watermark(Session.micros(time));
            switch (disturbed ? random.nextInt(60) : -1) {
                case 0 -> session.resume();
                case 1 -> session.evict();
                case 2, 3, 4 -> session.checkpoint();
                default -> {}
            }
        }
        session.watermark(Receiver.END_OF_TIME);
        assertThat(session.badRows).isEmpty();
        return session.output;
    }

    /** With a small side most points are repeats, which the trees store once. */
    @ParameterizedTest
    @ValueSource(ints = {3, 1000})
    void aForestScoresTheSameAfterRestartsAndEvictions(int side) {
        for (int shingle : List.of(1, 4)) {
            String select = "CAST(anomaly_score AS VARCHAR) || anomaly_explanation FROM TABLE("
                    + "RANDOM_CUT_FOREST_WITH_EXPLANATION(" + CURSOR + ", 5, 32, 100, " + shingle + ", TRUE))";
            List<Point> points = scattered(900, side);
            assertThat(run(select, points, true)).hasSize(900).isEqualTo(run(select, points, false));
        }
    }

    @Test
    void aPlantedPointScoresHighestByDefault() {
        List<Point> points = new ArrayList<>(scattered(400, 100));
        points.set(350, new Point(50, 900));
        List<Double> scores =
                run("CAST(anomaly_score AS VARCHAR) FROM TABLE(RANDOM_CUT_FOREST(" + CURSOR + "))", points, false)
                        .stream()
                        .map(Double::valueOf)
                        .toList();
        assertThat(scores.subList(0, 256)).containsOnly(0.0);
        assertThat(scores.subList(256, 350))
                .allSatisfy(score -> assertThat(score).isBetween(0.5, 2.0));
        assertThat(scores.get(350)).isBetween(4.0, 8.1);
    }

    @Test
    void hotspotsAreThoseOfDbscanFromScratch() {
        List<Point> points = scattered(700, 20);
        List<String> results = run("hotspots_result FROM TABLE(HOTSPOTS(" + CURSOR + ", 40, 2.5, 3))", points, true);
        for (int i = 0; i < points.size(); i++) {
            List<String> boxes = new ArrayList<>();
            Json.read(results.get(i).getBytes(StandardCharsets.UTF_8), JsonNode.class)
                    .get("hotspots")
                    .forEach(spot -> boxes.add(spot.get("minValues") + "" + spot.get("maxValues")));
            assertThat(boxes).containsExactlyInAnyOrderElementsOf(boxes(points.subList(Math.max(0, i - 39), i + 1)));
        }
    }

    private static List<String> boxes(List<Point> window) {
        List<Point> cores = new ArrayList<>(window.stream()
                .filter(point -> near(window, List.of(point)).size() >= 3)
                .toList());
        List<String> boxes = new ArrayList<>();
        while (!cores.isEmpty()) {
            List<Point> cluster = List.of(cores.get(0));
            while (near(cores, cluster).size() > cluster.size()) {
                cluster = near(cores, cluster);
            }
            cores.removeAll(cluster);
            var xs = near(window, cluster).stream().mapToDouble(Point::x).summaryStatistics();
            var ys = near(window, cluster).stream().mapToDouble(Point::y).summaryStatistics();
            boxes.add("[" + xs.getMin() + "," + ys.getMin() + "][" + xs.getMax() + "," + ys.getMax() + "]");
        }
        return boxes;
    }

    private static List<Point> near(List<Point> all, List<Point> some) {
        return all.stream()
                .filter(one -> some.stream().anyMatch(other -> Math.hypot(one.x - other.x, one.y - other.y) <= 2.5))
                .toList();
    }
}
