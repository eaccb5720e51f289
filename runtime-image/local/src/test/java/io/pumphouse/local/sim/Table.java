package io.pumphouse.local.sim;

import io.pumphouse.spi.Marker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a sink has committed. */
public final class Table {
    public final List<String> rows = new ArrayList<>();
    public Predicate<String> refuses = row -> false;
    public boolean down;

    /** Like a file, it keeps no marker, and a prepared round can be completed later. */
    public boolean twoPhase;

    /** What the last sink was given to recover from. */
    public String recoveredFrom;

    /** Like a file that was deleted, so that no stored round can be taken up. */
    public boolean lostOpenRows;

    Marker marker;
    final Map<String, List<String>> prepared = new HashMap<>();
    int rounds;
}
