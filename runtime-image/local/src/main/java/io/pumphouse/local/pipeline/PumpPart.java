package io.pumphouse.local.pipeline;

import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.crew.Status;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The part of one pump that runs in one task, and the outlet of that part. */
final class PumpPart implements Outlet, AutoCloseable {
    private static final Trouble PAUSED = new Trouble(Trouble.Reason.BLOCKED, "the coordinator has paused it");

    private final Briefing.Pump briefing;
    private final Journal journal;
    private final Handover handover;
    private final boolean holdsOutput;
    private final PumpNode node;
    private @Nullable Outlet stream;
    private boolean feeding;
    private long watermark = NO_TIME;
    private long letterBytes;
    private boolean toldEnd;
    private boolean toldHalt;

    /** @param assembly builds the pump with this as its outlet */
    PumpPart(
            Briefing.Pump briefing,
            Journal journal,
            Handover handover,
            boolean holdsOutput,
            Function<PumpPart, PumpNode> assembly) {
        this.briefing = briefing;
        this.journal = journal;
        this.handover = handover;
        this.holdsOutput = holdsOutput;
        node = assembly.apply(this);
    }

    PumpNode node() {
        return node;
    }

    void feed(NativeStream output) {
        stream = output.addFeeder(node);
    }

    void allowFeeding(boolean allowed) {
        feeding = allowed;
    }

    @Override
    public void accept(Batch batch) {
        if (briefing.handsOver() && batch.count() > 0) {
            handover.add(batch);
        }
        if (stream != null) {
            stream.accept(batch);
        }
    }

    @Override
    public void advance(long time) {
        watermark = Math.max(watermark, time);
        if (stream != null) {
            stream.advance(time);
        }
    }

    @Override
    public @Nullable Trouble blockage() {
        return feeding ? null : PAUSED;
    }

    @Override
    public boolean timeMatters() {
        return briefing.timeMatters();
    }

    /** Takes new dead letters off the heap. */
    void putLettersAway() {
        if (node.letters().pending() > 0) {
            letterBytes += node.letters().pendingBytes();
            node.letters().take().added().forEach(handover::add);
        }
    }

    long unsavedBytes() {
        return handover.bytes();
    }

    long unsavedLetterBytes() {
        return letterBytes;
    }

    void saveSteps() {
        journal.save(node.statefulSteps());
    }

    private List<SourceInput> sources() {
        return node.sources().stream().filter(SourceInput::readsHere).toList();
    }

    private boolean sourcesEnded() {
        return sources().stream().anyMatch(SourceInput::exhausted)
                && sources().stream().allMatch(SourceInput::exhausted);
    }

    Status.Need need() {
        if (sources().stream().anyMatch(SourceInput::justStarted)
                || sourcesEnded() != toldEnd
                || node.active() == toldHalt) {
            return Status.Need.NOW;
        }
        return node.changed() || handover.bytes() > 0 ? Status.Need.AT_THE_INTERVAL : Status.Need.NONE;
    }

    Status.Standing standing() {
        List<SourceInput> sources = sources();
        SecretMask mask = node.around().mask();
        return new Status.Standing(
                node.tablesReady(),
                sources.stream()
                        .map(source -> {
                            String heldBy = source.heldBy();
                            return new Status.Time(
                                    source.watermark(), source.idle(), heldBy == null ? null : mask.apply(heldBy));
                        })
                        .toList(),
                node.inputTrouble(),
                Lag.worst(sources.stream().<@Nullable Long>map(Input::lagMillis)),
                Input.weakest(sources));
    }

    /** Ends a round. */
    Status.Work seal() {
        putLettersAway();
        letterBytes = 0;
        node.checkpointInputs(handover.positions());
        saveSteps();
        toldEnd = sourcesEnded();
        toldHalt = !node.active();
        MemberState state = node.state();
        Status.Work work = new Status.Work(
                state.rowsIn,
                state.rowsOut,
                state.skipped,
                sources().stream().collect(Collectors.toMap(SourceInput::key, SourceInput::state)),
                holdsOutput ? new Status.Time(watermark, node.idle(), null) : null,
                node.held(),
                handover.seal(),
                journal.seal());
        state.rowsIn = 0;
        state.rowsOut = 0;
        state.skipped = 0;
        return work;
    }

    @Override
    public void close() {
        try (journal) {
            handover.close();
        }
    }
}
