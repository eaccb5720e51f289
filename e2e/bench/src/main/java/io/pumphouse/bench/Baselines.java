package io.pumphouse.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The runs on a few rows, whose cost is that of starting and ending. Flink takes many seconds over one, nearly all of it
 * in loading classes, so cases with the same input, connector, format and kind of operator share them.
 */
final class Baselines {
    static final int ROWS = 100;

    private final Map<List<Object>, List<Usage>> runs = new HashMap<>();

    /** The runs so far, to which the caller adds its own. */
    List<Usage> of(Case job, Side side) {
        List<Object> alike = side == Side.PUMPHOUSE
                ? List.of(job.name())
                : List.of(
                        side,
                        job.inputs().get(0),
                        job.transport(),
                        job.workers(),
                        job.query().eventTime());
        return runs.computeIfAbsent(alike, unused -> new ArrayList<>());
    }
}
