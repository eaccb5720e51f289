package io.pumphouse.engine.step.scoring;

import io.pumphouse.model.Json;
import io.pumphouse.model.plan.Scoring;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * HOTSPOTS: DBSCAN over the newest points. Which of them are neighbours is kept from row to row, so a row costs one
 * distance for each point, where a library's DBSCAN would work out one for each pair.
 */
final class HotspotModel implements PointModel {
    @SuppressWarnings("ArrayRecordComponent") // It is only sorted and written.
    record Hotspot(double density, double[] minValues, double[] maxValues) {}

    private static final Comparator<Hotspot> DENSEST_FIRST = Comparator.comparingDouble(Hotspot::density)
            .reversed()
            .thenComparing(Hotspot::minValues, Arrays::compare)
            .thenComparing(Hotspot::maxValues, Arrays::compare);

    private final Scoring.Hotspots plan;

    /** A ring, whose first {@code size} places are in use. */
    private final double[][] points;

    /** For each point, those within the radius, itself too. */
    private final BitSet[] neighbours;

    private final BitSet unvisitedCores = new BitSet();
    private final BitSet members = new BitSet();
    private final BitSet frontier = new BitSet();
    private int size;
    private int next;

    HotspotModel(Scoring.Hotspots plan, int coordinates, byte @Nullable [] snapshot) {
        this.plan = plan;
        points = new double[plan.rows()][coordinates];
        neighbours = new BitSet[plan.rows()];
        Arrays.setAll(neighbours, place -> new BitSet());
        if (snapshot != null) {
            double[] point = new double[coordinates];
            for (DoubleBuffer saved = ByteBuffer.wrap(snapshot).asDoubleBuffer(); saved.hasRemaining(); ) {
                saved.get(point);
                learn(point);
            }
        }
    }

    @Override
    public void learn(double[] point) {
        System.arraycopy(point, 0, points[next], 0, point.length);
        size = Math.max(size, next + 1);
        for (int other = 0; other < size; other++) {
            boolean near = distance(point, points[other]) <= plan.radius();
            neighbours[next].set(other, near);
            neighbours[other].set(next, near);
        }
        next = (next + 1) % points.length;
    }

    private static double distance(double[] one, double[] other) {
        double squares = 0;
        for (int i = 0; i < one.length; i++) {
            squares += (one[i] - other[i]) * (one[i] - other[i]);
        }
        return Math.sqrt(squares);
    }

    @Override
    public void score(double[] point, Vector[] results, int row) {
        learn(point);
        for (int place = 0; place < size; place++) {
            unvisitedCores.set(place, neighbours[place].cardinality() >= plan.leastPoints());
        }
        List<Hotspot> found = new ArrayList<>();
        while (!unvisitedCores.isEmpty()) {
            gather(unvisitedCores.nextSetBit(0));
            found.add(box(point.length));
        }
        found.sort(DENSEST_FIRST);
        byte[] json = Json.write(Map.of("hotspots", found));
        ((BytesVector) results[0]).set(row, json, 0, json.length);
    }

    /** The members are the core points that steps between neighbouring ones reach, and all their neighbours. */
    private void gather(int first) {
        members.clear();
        for (int core = first; core >= 0; core = frontier.nextSetBit(0)) {
            unvisitedCores.clear(core);
            members.or(neighbours[core]);
            frontier.or(neighbours[core]);
            frontier.and(unvisitedCores);
        }
    }

    private Hotspot box(int coordinates) {
        double[] least = points[members.nextSetBit(0)].clone();
        double[] most = least.clone();
        double density = members.cardinality();
        for (int i = 0; i < coordinates; i++) {
            for (int member = members.nextSetBit(0); member >= 0; member = members.nextSetBit(member + 1)) {
                least[i] = Math.min(least[i], points[member][i]);
                most[i] = Math.max(most[i], points[member][i]);
            }
            density /= Math.max(most[i] - least[i], plan.radius());
        }
        return new Hotspot(Math.min(density, Double.MAX_VALUE), least, most);
    }

    /** The points, oldest first. */
    @Override
    public byte[] snapshot() {
        ByteBuffer bytes = ByteBuffer.allocate(size * points[0].length * Double.BYTES);
        DoubleBuffer values = bytes.asDoubleBuffer();
        for (int age = size; age > 0; age--) {
            values.put(points[Math.floorMod(next - age, points.length)]);
        }
        return bytes.array();
    }

    @Override
    public long heapBytes() {
        return (long) points.length * (64 + points[0].length * Double.BYTES + points.length / Byte.SIZE);
    }
}
