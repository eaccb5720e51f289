package io.pumphouse.local.source;

import io.pumphouse.local.work.Backoff;
import io.pumphouse.local.work.Reader;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.Stopwatch;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.local.work.Worker;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.UnattendedException;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one source into a queue, and opens it again at the last queued positions when it fails. */
public final class SourceWorker implements Worker, Reader, SourceFeed {
    private static final Logger LOG = LoggerFactory.getLogger(SourceWorker.class);
    private static final Duration FETCH_WAIT = Duration.ofMillis(250);
    private static final long IDLE_AFTER_FETCHES = 8;
    private static final long DISCOVER_MILLIS = 1000;
    private static final long STUCK_MILLIS = 3000;

    /** For how long rows that are at hand are gathered for one commit of an intake. */
    private static final long GATHER_MILLIS = 5;

    /** Opens the source. */
    public interface Opener {
        Source open() throws IOException;
    }

    private final String name;
    private final Opener opener;
    private final Scheduler scheduler;
    private final SecretMask mask;
    private final Task consumer;
    private final Task task;
    private final SourceQueue queue;
    private final Stopwatch reading;
    private final SourceOutput output = new Output();
    private final Backoff backoff = new Backoff();
    private final Map<String, String> positions;
    private final Set<String> behind = new HashSet<>();
    private final Map<String, String> acknowledged = new ConcurrentHashMap<>();

    private volatile @Nullable Source source;
    private volatile Set<String> wantPaused = Set.of();
    private volatile boolean stopping;
    private volatile boolean done;
    private volatile @Nullable Trouble trouble;
    private volatile @Nullable Delivery delivery;
    private volatile @Nullable Long lagMillis;
    private volatile long lagKnownAt;

    private Set<String> paused = Set.of();
    private @Nullable IntakeLog intake;
    private boolean emitted;
    private boolean first;
    private boolean ended;
    private long nextDiscovery;
    private long emptyFetches;
    private long listened;
    private long listenedTold = -1;

    /**
     * Reads nothing until it is started.
     *
     * @param first the source has never been opened for this reader
     * @param consumer is woken when there are events
     */
    public SourceWorker(
            String name,
            List<Column> columns,
            Opener opener,
            Map<String, String> positions,
            boolean first,
            Scheduler scheduler,
            SecretMask mask,
            Task consumer) {
        this.name = name;
        this.opener = opener;
        this.positions = new LinkedHashMap<>(positions);
        this.first = first;
        this.scheduler = scheduler;
        this.mask = mask;
        this.reading = new Stopwatch(scheduler);
        this.consumer = consumer;
        this.queue = new SourceQueue(columns);
        this.task = scheduler.task("read " + name, this);
    }

    /** Has its queue hold no more than this many bytes, where that is below the usual. */
    public SourceWorker within(LongSupplier bytes) {
        queue.limit(bytes);
        return this;
    }

    /** Has its events go to an intake, and its rows acknowledged as soon as they are durable there. */
    public SourceWorker keepingIn(IntakeLog log) {
        intake = log;
        return this;
    }

    @Override
    public long work() {
        long now = scheduler.nowMillis();
        boolean last = stopping;
        try {
            acknowledge();
            if (last) {
                close();
                done = true;
                consumer.wake();
                return DONE;
            }
            long rest = ended || heldUp() ? DISCOVER_MILLIS : backoff.remaining(now);
            if (rest > 0) {
                return rest;
            }
            // A source that is caught up spends its time waiting for rows, which is no work.
            if (!behind.isEmpty()) {
                reading.start();
            }
            fetch(source == null ? open() : source, now);
            keep();
            trouble = null;
            backoff.succeeded();
            if (emptyFetches > 2 && scheduler.nowMillis() - now < 2) {
                // This source cannot wait for rows, so the waiting is done here.
                consumer.wake();
                return FETCH_WAIT.toMillis();
            }
        } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError | VirtualMachineError e) {
            fail(e);
        } finally {
            reading.stop();
        }
        consumer.wake();
        return AGAIN;
    }

    private Source open() throws IOException {
        Source opened = opener.open();
        source = opened;
        paused = Set.of();
        nextDiscovery = 0;
        listenedTold = -1;
        for (Map.Entry<String, String> split : positions.entrySet()) {
            opened.assign(split.getKey(), split.getValue());
        }
        return opened;
    }

    private void fetch(Source from, long began) throws IOException {
        if (began >= nextDiscovery) {
            discover(from);
            delivery = from.delivery();
            nextDiscovery = scheduler.nowMillis() + DISCOVER_MILLIS;
        }
        Set<String> wanted = wantPaused;
        boolean differs = !wanted.equals(paused);
        // Kept even if equal: a set is compared with itself at once, however large it is.
        paused = wanted;
        if (differs) {
            from.pause(wanted.stream().filter(positions::containsKey).collect(Collectors.toSet()));
        }
        long asked = scheduler.nowMillis();
        emptyFetches++;
        emitted = false;
        Duration wait = emptyFetches > IDLE_AFTER_FETCHES ? from.idleWait().orElse(FETCH_WAIT) : FETCH_WAIT;
        from.fetch(output, wait);
        if (intake != null) {
            gather(from);
        }
        // A fetch that overran was stuck or suspended rather than listening. A long wait that rows ended was no silence
        // after them.
        listened += Math.min(scheduler.nowMillis() - asked, 2 * (emptyFetches == 0 ? FETCH_WAIT : wait).toMillis());
        if (listenedTold < 0 || listened - listenedTold >= FETCH_WAIT.toMillis() / 2) {
            queue.add(new SourceEvent.Listened(listened));
            listenedTold = listened;
        }
    }

    private void gather(Source from) throws IOException {
        long until = scheduler.nowMillis() + GATHER_MILLIS;
        while (emitted && !ended && !queue.full() && scheduler.nowMillis() < until) {
            emitted = false;
            from.fetch(output, Duration.ZERO);
        }
    }

    /** A position may mean something else to a later connection, so only the source that gave it is told. */
    private void keep() {
        if (intake != null) {
            acknowledged.putAll(intake.keep(this, scheduler.clockMicros()));
            acknowledge();
            acknowledged.clear();
        }
    }

    private boolean heldUp() {
        return intake == null ? queue.full() : !intake.hasRoom();
    }

    private void discover(Source from) throws IOException {
        Map<String, String> found = new LinkedHashMap<>(from.discover(Collections.unmodifiableMap(positions), first));
        if (first || !found.isEmpty()) {
            first = false;
            positions.putAll(found);
            queue.add(new SourceEvent.Found(found));
            keep();
            for (Map.Entry<String, String> split : found.entrySet()) {
                from.assign(split.getKey(), split.getValue());
            }
        }
    }

    private void acknowledge() {
        Source to = source;
        if (to != null && !acknowledged.isEmpty()) {
            Map<String, String> durable = new HashMap<>(acknowledged);
            durable.forEach(acknowledged::remove);
            try {
                to.acknowledge(durable);
            } catch (IOException | RuntimeException e) {
                LOG.debug("{} could not acknowledge its rows", name, e);
            }
        }
    }

    private void fail(Throwable failure) {
        if (!stopping) {
            Trouble cause = Troubles.of(failure, Trouble.Reason.OUTAGE, mask);
            if (!cause.equals(trouble)) {
                LOG.warn("{}: {}", name, cause.message());
                LOG.debug("The cause", failure);
            }
            trouble = cause;
        }
        lagMillis = null;
        queue.add(new SourceEvent.Disconnected());
        keep();
        if (failure instanceof UnattendedException) {
            nextDiscovery = 0;
        } else {
            close();
            backoff.failed(scheduler.nowMillis());
        }
    }

    private void close() {
        Source closing = source;
        source = null;
        // An interrupt was meant for the call that it broke, not for the clean-up.
        Thread.interrupted();
        try {
            if (closing != null) {
                closing.close();
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("{} did not close cleanly", name, e);
        }
    }

    @Override
    public void start() {
        task.start();
    }

    public void wake() {
        task.wake();
    }

    @Override
    public boolean next(Consumer<SourceEvent> handler) {
        SourceEvent event = queue.poll();
        if (event == null) {
            return false;
        }
        handler.accept(event);
        if (queue.handled(event)) {
            task.wake();
        }
        return true;
    }

    @Override
    public void pause(Set<String> splits) {
        wantPaused = splits;
    }

    @Override
    public void durable(Map<String, String> stored) {
        acknowledged.putAll(stored);
    }

    /** Has it acknowledge what is durable, and close. */
    @Override
    public void stop() {
        stopping = true;
        Source open = source;
        if (open != null) {
            open.wakeUp();
        }
        task.wake();
    }

    @Override
    public void interruptIfStuck(long stoppingForMillis) {
        if (!done && (delivery == null || trouble != null || stoppingForMillis >= STUCK_MILLIS)) {
            task.interrupt();
        }
    }

    @Override
    public boolean done() {
        return done;
    }

    @Override
    public @Nullable Trouble trouble() {
        return trouble;
    }

    @Override
    public @Nullable Delivery delivery() {
        return delivery;
    }

    /** While it is held up, what it last knew only grows older. */
    @Override
    public @Nullable Long lagMillis() {
        Long known = lagMillis;
        long since = scheduler.nowMillis() - lagKnownAt;
        return known != null && heldUp() && since > DISCOVER_MILLIS ? Long.valueOf(known + since) : known;
    }

    @Override
    public long readingMillis() {
        return reading.millis();
    }

    @Override
    public long arrivalMicros() {
        return scheduler.clockMicros();
    }

    private final class Output implements SourceOutput {
        @Override
        public RowBuffer buffer() {
            return queue.buffer();
        }

        @Override
        public void emit(String split, RowBuffer rows, String position, SplitState state) {
            // Queued first: were that to fail, the source must open again before these rows.
            queue.add(new SourceEvent.Rows(split, rows, position, state));
            positions.put(split, position);
            emitted |= rows.bytes() > 0;
            heard(split, state);
        }

        @Override
        public void report(String split, SplitState state) {
            heard(split, state);
            queue.add(new SourceEvent.Reported(split, state));
        }

        private void heard(String split, SplitState state) {
            emptyFetches = 0;
            if (state == SplitState.BEHIND) {
                behind.add(split);
            } else {
                behind.remove(split);
            }
            if (state == SplitState.GONE) {
                positions.remove(split);
            }
        }

        @Override
        public void lag(Duration behind) {
            lagMillis = behind.toMillis();
            lagKnownAt = scheduler.nowMillis();
        }

        @Override
        public void end() {
            ended = true;
            queue.add(new SourceEvent.Ended());
        }
    }
}
