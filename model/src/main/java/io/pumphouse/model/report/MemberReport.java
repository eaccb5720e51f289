package io.pumphouse.model.report;

import io.pumphouse.model.MemberId;
import org.jspecify.annotations.Nullable;

/**
 * One pump or writer. Counts run from its first start and survive restarts.
 *
 * @param delivery null until its sink has opened
 * @param lagMillis how far its reading is behind the source; null when unknown
 * @param watermarkHeldBy the split or stream that holds event time back
 * @param lastBadRow the origin and cause of the newest dead letter
 * @param timeSpent null unless it is running, and from a pod of an older version
 */
public record MemberReport(
        MemberId id,
        Phase phase,
        @Nullable Trouble trouble,
        Counts counts,
        @Nullable Delivery delivery,
        @Nullable Long lagMillis,
        @Nullable Long watermarkMicros,
        @Nullable String watermarkHeldBy,
        @Nullable String lastBadRow,
        @Nullable TimeSpent timeSpent) {

    /** One whose time is not measured. */
    public MemberReport(
            MemberId id,
            Phase phase,
            @Nullable Trouble trouble,
            Counts counts,
            @Nullable Delivery delivery,
            @Nullable Long lagMillis,
            @Nullable Long watermarkMicros,
            @Nullable String watermarkHeldBy,
            @Nullable String lastBadRow) {
        this(id, phase, trouble, counts, delivery, lagMillis, watermarkMicros, watermarkHeldBy, lastBadRow, null);
    }

    /** Without what moves even while no row comes. */
    public MemberReport withoutClocks() {
        return new MemberReport(id, phase, trouble, counts, delivery, lagMillis, null, watermarkHeldBy, lastBadRow);
    }

    /**
     * What a member has handled.
     *
     * @param rowsOut rows that a pump inserted or a writer delivered
     * @param deadLetters those kept now: replay and purge lower it
     * @param skipped records with no row in them, such as tombstones
     * @param backlogBytes rows that wait in its spools
     */
    public record Counts(long rowsIn, long rowsOut, long deadLetters, long skipped, long backlogBytes) {
        public static final Counts NONE = new Counts(0, 0, 0, 0, 0);
    }
}
