package io.pumphouse.local.pipeline;

import static java.util.Objects.requireNonNull;

import io.pumphouse.local.source.IntakeLog;
import io.pumphouse.local.source.IntakeRecord;
import io.pumphouse.local.source.SourceEvent;
import io.pumphouse.local.source.SourceFeed;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pump's way through an intake. It takes the source's standing, gives the rows up to that point, and only then what
 * the standing says of the splits, so that no split seems idle or finished while its rows wait.
 */
final class IntakeReader implements SourceFeed {
    /** The source went on listening while this reader waited, and that is no silence. */
    private static final long LONGEST_SILENCE_MILLIS = 1000;

    private final PumpNode pump;
    private final SourceReading reading;
    private final MemberState.SourceState state;
    private final BooleanSupplier exhausted;
    private final Refit refit;
    private final Set<String> known;
    private final Queue<SourceEvent> news = new ArrayDeque<>();
    private @Nullable Intake intake;
    private IntakeLog.@Nullable Standing told;
    private IntakeLog.@Nullable Standing ahead;
    private Set<String> paused = Set.of();
    private long listened;
    private long lastArrival;

    /** @param splits those that the pump knows */
    IntakeReader(
            PumpNode pump,
            SourceReading reading,
            MemberState.SourceState state,
            Set<String> splits,
            BooleanSupplier exhausted) {
        this.pump = pump;
        this.reading = reading;
        this.state = state;
        this.exhausted = exhausted;
        known = new HashSet<>(splits);
        refit = new Refit(reading);
    }

    void join(Intake opened) {
        intake = opened;
    }

    @Override
    public boolean next(Consumer<SourceEvent> handler) {
        if (atGap()) {
            return false;
        }
        if (news.isEmpty() && ahead == null) {
            lookAhead();
        }
        if (news.isEmpty() && ahead != null) {
            if (cursor().position < ahead.end()) {
                giveRows(handler);
                return true;
            }
            catchUp(ahead);
        }
        SourceEvent event = news.poll();
        if (event != null) {
            handler.accept(event);
        }
        return event != null || !intake().log().standing().equals(told);
    }

    private void lookAhead() {
        IntakeLog.Standing latest = intake().log().standing();
        if (!latest.equals(told)) {
            ahead = latest;
            latest.splits().keySet().forEach(split -> introduce(split, news::add));
        }
    }

    private void introduce(String split, Consumer<SourceEvent> handler) {
        if (known.add(split)) {
            handler.accept(new SourceEvent.Found(Map.of(split, "")));
        }
    }

    private void giveRows(Consumer<SourceEvent> handler) {
        IntakeRecord record = read();
        IntakeRecord.Label label = record.label();
        RowBuffer rows = refit.rows(record).orElse(null);
        if (rows == null) {
            cursor().leftBehind = true;
            pump.halt(StateFit.backlogMisfit(reading.stream().name().toString()));
            return;
        }
        lastArrival = label.arrivalMicros();
        introduce(label.split(), handler);
        handler.accept(new SourceEvent.Rows(label.split(), rows, label.position(), label.state()));
        // A pump that has stopped at a bad row is given the same record again.
        if (pump.active()) {
            cursor().position = record.next();
            if (label.state() == SplitState.GONE) {
                known.remove(label.split());
            }
        }
    }

    private IntakeRecord read() {
        try {
            return intake().log().read(cursor().position);
        } catch (TroubleException e) {
            throw intake().blame(pump, e);
        }
    }

    private void catchUp(IntakeLog.Standing now) {
        if (told != null && told.outages() != now.outages()) {
            news.add(new SourceEvent.Disconnected());
        }
        if (now.listenedMillis() >= 0) {
            long before = told == null ? 0 : Math.max(0, told.listenedMillis());
            listened += Math.min(now.listenedMillis() - before, LONGEST_SILENCE_MILLIS);
            news.add(new SourceEvent.Listened(listened));
        }
        now.splits().forEach((split, splitState) -> {
            introduce(split, news::add);
            news.add(new SourceEvent.Reported(split, splitState));
        });
        for (String split : List.copyOf(known)) {
            if (!now.splits().containsKey(split)) {
                known.remove(split);
                news.add(new SourceEvent.Reported(split, SplitState.GONE));
            }
        }
        if (now.ended()) {
            news.add(new SourceEvent.Ended());
        }
        told = now;
        ahead = null;
    }

    private boolean atGap() {
        return intake().isAtGap(cursor());
    }

    private boolean behind() {
        return cursor().position < intake().log().end();
    }

    boolean completed() {
        return exhausted.getAsBoolean();
    }

    boolean takesRows() {
        return pump.active() && !completed();
    }

    boolean canCatchUp() {
        return behind() && !atGap() && takesRows() && pump.ready() && pump.blockage() == null;
    }

    @Override
    public long arrivalMicros() {
        // Before its first rows, time must not pass those that wait.
        return !behind() ? pump.around().scheduler().clockMicros() : lastArrival != 0 ? lastArrival : firstArrival();
    }

    private long firstArrival() {
        lastArrival = read().label().arrivalMicros();
        return lastArrival;
    }

    @Override
    public void pause(Set<String> splits) {
        paused = splits;
        intake().pauseWhatNoneWants();
    }

    Set<String> paused() {
        return paused;
    }

    /** The source was acknowledged when the intake stored its rows. */
    @Override
    public void durable(Map<String, String> stored) {}

    @Override
    public @Nullable Trouble trouble() {
        if (atGap()) {
            return new Trouble(
                    Trouble.Reason.STATE_LOST,
                    "the source of " + reading.stream().name() + " lost messages while this pump was behind or stopped;"
                            + " to read on without them, raise the pump's epoch");
        }
        Trouble trouble = intake().trouble();
        return trouble != null && trouble.reason() == Trouble.Reason.STATE_LOST && behind() ? null : trouble;
    }

    /** With a long backlog the source is not opened yet. */
    @Override
    public @Nullable Delivery delivery() {
        Delivery opened = intake().worker().delivery();
        return opened == null && lastArrival != 0 && behind() ? reading.promised() : opened;
    }

    @Override
    public @Nullable Long lagMillis() {
        Long lag = intake().worker().lagMillis();
        return lastArrival != 0 && behind() ? Lag.plusWaitSince(lag, lastArrival, pump.around()) : lag;
    }

    @Override
    public long readingMillis() {
        return intake().worker().readingMillis();
    }

    PumpNode pump() {
        return pump;
    }

    SourceReading reading() {
        return reading;
    }

    MemberState.SourceState state() {
        return state;
    }

    private MemberState.Cursor cursor() {
        return requireNonNull(state.cursor);
    }

    private Intake intake() {
        return requireNonNull(intake);
    }
}
