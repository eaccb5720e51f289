package io.pumphouse.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What a {@link Case} measured. It is kept beside the figures, so that a report can span several invocations.
 *
 * @param data the id of its input
 */
record Outcome(String name, String title, double target, String data, Map<Side, Readings> sides) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    static Optional<Outcome> recorded(String name) throws IOException {
        return Files.exists(file(name))
                ? Optional.of(MAPPER.readValue(file(name).toFile(), Outcome.class))
                : Optional.empty();
    }

    void record() throws IOException {
        MAPPER.writeValue(file(name).toFile(), this);
        if (target > 0) {
            String goal = BigDecimal.valueOf(target).stripTrailingZeros().toPlainString() + "x Flink SQL";
            multiple()
                    .ifPresent(times ->
                            Figures.record(new Figure(name, title, goal, times.toString(), times.median() >= target)));
        }
    }

    /** Empty unless both engines ran, and so agreed. */
    Optional<Multiple> multiple() {
        Readings ours = sides.get(Side.PUMPHOUSE);
        Readings theirs = sides.get(Side.FLINK);
        return ours == null || theirs == null ? Optional.empty() : Optional.of(Multiple.of(ours, theirs));
    }

    private static Path file(String name) throws IOException {
        return Figures.folder().resolve(name.replace('/', '-') + ".json");
    }
}
