package io.pumphouse.model.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.pumphouse.model.type.Column;
import java.util.List;

/**
 * Takes each row as a point, and adds what a model of the points so far makes of it. Rows come in ROWTIME order.
 *
 * @param coordinates the places of input columns that hold integers, REALs or DOUBLEs
 * @param columns the input's, then the model's results
 */
public record Scoring(
        String id, StepPlan input, List<Integer> coordinates, Model model, List<Column> columns, String stateShape)
        implements StepPlan {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Forest.class, name = "forest"),
        @JsonSubTypes.Type(value = Hotspots.class, name = "hotspots")
    })
    public sealed interface Model {}

    /**
     * A random cut forest, which gives a DOUBLE score.
     *
     * @param timeDecay the age in rows at which a row is 1/e as likely to be sampled as the newest
     * @param explained empty, or a name for each coordinate, to give their shares of the score as JSON too
     * @param withDirection those shares also say whether the value was high or low
     */
    public record Forest(
            int trees, int sampleSize, int timeDecay, int shingleSize, List<String> explained, boolean withDirection)
            implements Model {}

    /** Gives the dense clusters among the newest {@code rows} points, as JSON. */
    public record Hotspots(int rows, double radius, int leastPoints) implements Model {}

    @Override
    public List<StepPlan> inputs() {
        return List.of(input);
    }
}
