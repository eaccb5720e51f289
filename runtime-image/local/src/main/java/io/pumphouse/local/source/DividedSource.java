package io.pumphouse.local.source;

import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One worker's share of a source's splits. */
public final class DividedSource implements Source {
    private final Source whole;
    private final Predicate<String> isOwn;
    private final boolean bounded;
    private final Map<String, String> ofOthers = new HashMap<>();
    private boolean assigned;

    public DividedSource(Source whole, Predicate<String> isOwn, boolean bounded) {
        this.whole = whole;
        this.isOwn = isOwn;
        this.bounded = bounded;
    }

    @Override
    public Map<String, String> discover(Map<String, String> known, boolean first) throws IOException {
        Map<String, String> all = new HashMap<>(ofOthers);
        all.putAll(known);
        Map<String, String> own = new LinkedHashMap<>();
        whole.discover(all, first)
                .forEach((split, position) -> (isOwn.test(split) ? own : ofOthers).put(split, position));
        return own;
    }

    @Override
    public void assign(String split, String position) throws IOException {
        whole.assign(split, position);
        assigned = true;
    }

    @Override
    public void fetch(SourceOutput output, Duration wait) throws IOException {
        if (assigned) {
            whole.fetch(output, wait);
        } else if (bounded) {
            output.end();
        }
    }

    @Override
    public Optional<Duration> idleWait() {
        return whole.idleWait();
    }

    @Override
    public void pause(Set<String> splits) {
        whole.pause(splits);
    }

    @Override
    public void acknowledge(Map<String, String> positions) throws IOException {
        whole.acknowledge(positions);
    }

    @Override
    public Delivery delivery() {
        return whole.delivery();
    }

    @Override
    public void wakeUp() {
        whole.wakeUp();
    }

    @Override
    public void close() throws IOException {
        whole.close();
    }
}
