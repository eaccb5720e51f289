package io.pumphouse.local.crew;

import io.pumphouse.engine.exchange.Seat;
import io.pumphouse.engine.time.Timed;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Trouble;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a task says of itself, several times a second and at each barrier.
 *
 * @param process equal for tasks that share one, unless all workers are meant to
 * @param storedRound the last that it has heard of
 * @param need how much it needs a checkpoint
 * @param round only at a barrier
 * @param failure only as its last word
 */
public record Status(
        Seat seat,
        String process,
        long storedRound,
        Need need,
        Map<MemberId, Standing> pumps,
        @Nullable Round round,
        @Nullable Failure failure) {

    public enum Need {
        NONE,
        AT_THE_INTERVAL,
        NOW
    }

    /**
     * How the part of a pump in one task fares.
     *
     * @param sources those that this task reads
     * @param trouble of those or of a table
     * @param delivery null while one of those has not opened
     */
    public record Standing(
            boolean tablesReady,
            List<Time> sources,
            @Nullable Trouble trouble,
            @Nullable Long lagMillis,
            @Nullable Delivery delivery) {}

    public record Time(
            long watermark, boolean idle, @Nullable String heldBy) implements Timed {
        public static Time of(Timed timed) {
            return new Time(timed.watermark(), timed.idle(), timed.heldBy());
        }
    }

    /**
     * A task's part of a checkpoint.
     *
     * @param closed by edge, how far its aggregate has closed
     * @param rowsShuffled with {@code bytesShuffled}, what it has received from the stage before since it started
     */
    public record Round(
            long number, Map<MemberId, Work> pumps, Map<Integer, Long> closed, long rowsShuffled, long bytesShuffled) {}

    /**
     * What the part of a pump in one task has done in a round.
     *
     * @param sources those that this task reads
     * @param output null unless the pump's output is in this task
     * @param halted it has stopped at a bad row
     * @param handover its rows, dead letters and positions
     * @param journal all changes to its steps' state since the job started
     */
    public record Work(
            long rowsIn,
            long rowsOut,
            long skipped,
            Map<String, MemberState.SourceState> sources,
            @Nullable Time output,
            @Nullable Trouble halted,
            ChangeLog.Extent handover,
            ChangeLog.Extent journal) {}

    /**
     * Why a task has ended.
     *
     * @param member null if no one member is to blame
     * @param lostSources those of its sources whose positions no longer exist
     */
    public record Failure(Trouble trouble, @Nullable MemberId member, Set<String> lostSources) {}
}
