package io.pumphouse.local.pipeline;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.local.spool.RowSpool;
import io.pumphouse.local.store.DeadLetters;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.local.store.Volume;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says how a member fares. */
public final class MemberReports {
    private MemberReports() {}

    /** For a member that is in no running pipeline, from what is stored of it. */
    public static MemberReport stored(MemberPlan plan, @Nullable Volume volume, @Nullable Trouble trouble) {
        MemberId id = plan.id();
        MemberState state = volume == null ? null : volume.members().load(id).orElse(null);
        Trouble cause = state != null && state.lost != null && state.epoch >= plan.epoch() ? lost(state.lost) : trouble;
        Phase phase = !plan.running() ? Phase.STOPPED : cause == null ? Phase.STARTING : phaseOf(cause);
        if (volume == null || state == null) {
            return new MemberReport(id, phase, cause, MemberReport.Counts.NONE, null, null, null, null, null);
        }
        long delivered = volume.members().receipt(id).committed().rows();
        DeadLetters.Tally letters = volume.deadLetters().tally(id);
        MemberReport.Counts counts = new MemberReport.Counts(
                state.rowsIn,
                plan instanceof WriterPlan ? delivered : state.rowsOut,
                letters.count(),
                state.skipped,
                0);
        return new MemberReport(id, phase, cause, counts, null, null, null, null, letters.newest());
    }

    private static Trouble lost(String cause) {
        return new Trouble(
                Trouble.Reason.STATE_LOST,
                cause.contains("epoch") ? cause : cause + "; raise epoch to go on without what is lost");
    }

    /** @param awaited what keeps all the pumps of its pipeline from running */
    static MemberReport of(Node node, @Nullable Trouble awaited, Timesheet times) {
        Optional<DeliveryWorker> sink = node.deliverer();
        Delivery delivery = node.active() ? node.inputDelivery() : null;
        if (delivery != null && sink.isPresent()) {
            Delivery own = sink.get().delivery();
            delivery = own == null ? null : own.weakest(delivery);
        }
        Trouble trouble = node.active() ? troubleOf(node) : node.held();
        if (trouble == null && node.active() && node instanceof PumpNode) {
            trouble = awaited;
        }
        Phase phase;
        if (trouble != null) {
            phase = phaseOf(trouble);
        } else if (!node.active()) {
            phase = Phase.STOPPED;
        } else if (node.ended() && sink.map(DeliveryWorker::finished).orElse(true)) {
            phase = Phase.COMPLETED;
        } else {
            phase = delivery == null ? Phase.STARTING : Phase.RUNNING;
        }
        Long lag = node.active()
                ? Lag.plusWait(node.inputLag(), node.outbox().map(Outbox::spool).orElse(null), node.around())
                : null;
        Long watermark = null;
        String heldBy = null;
        if (node instanceof PumpNode pump && pump.active() && pump.timeMatters() && !pump.ended()) {
            watermark = pump.storedWatermark() == Receiver.NO_TIME ? null : Long.valueOf(pump.storedWatermark());
            heldBy = pump.heldBy();
        }
        SecretMask mask = node.around().mask();
        DeadLetters.Tally letters = node.around().volume().deadLetters().tally(node.id());
        return new MemberReport(
                node.id(),
                phase,
                trouble,
                counts(node, letters),
                delivery,
                lag,
                watermark,
                heldBy == null ? null : mask.apply(heldBy),
                letters.newest(),
                node.active() ? times.of(node) : null);
    }

    private static MemberReport.Counts counts(Node node, DeadLetters.Tally letters) {
        MemberState state = node.state();
        return new MemberReport.Counts(
                state.rowsIn,
                node instanceof WriterNode ? node.outbox().orElseThrow().delivered() : state.rowsOut,
                letters.count(),
                state.skipped,
                node.spools().stream().mapToLong(RowSpool::bytes).sum()
                        + state.cursors()
                                .mapToLong(cursor -> cursor.waitingBytes)
                                .sum());
    }

    private static @Nullable Trouble troubleOf(Node node) {
        List<@Nullable Trouble> troubles = new ArrayList<>();
        troubles.add(node.deliverer().map(DeliveryWorker::trouble).orElse(null));
        if (!node.ended() || node.deliverer().filter(sink -> !sink.finished()).isPresent()) {
            troubles.add(node.letters().full());
        }
        if (node instanceof PumpNode pump && !pump.ended()) {
            troubles.add(pump.inputTrouble());
            troubles.add(pump.blockage());
        }
        if (node.around().bounded()
                && node.ended()
                && node.deliverer().filter(DeliveryWorker::waitsForReader).isPresent()) {
            troubles.add(Trouble.UNREAD);
        }
        return troubles.stream().filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static Phase phaseOf(Trouble trouble) {
        return switch (trouble.reason()) {
            case OUTAGE, BLOCKED, STORAGE, INTERNAL -> Phase.RETRYING;
            case MISCONFIGURED, STATE_LOST, STATE_WOULD_BE_LOST, BAD_ROW, DEAD_LETTERS_FULL, CRASH_LOOP -> Phase.FAILED;
        };
    }
}
