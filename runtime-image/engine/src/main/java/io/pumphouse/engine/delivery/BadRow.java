package io.pumphouse.engine.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.codec.StoredRow;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.report.DeadLetter;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter with what it takes to replay it.
 *
 * @param entry the stream's name or the step's id, as {@code door} says
 * @param record the source's record, where there is one
 * @param context what a parser needs to read that record again, such as the header above it
 * @param row the values that were read or computed
 * @param masked what is shown in place of a row that holds a secret, which later plans may no longer know
 */
public record BadRow(
        long timeMicros,
        DeadLetter.Cause cause,
        String message,
        String origin,
        @Nullable Long rowtimeMicros,
        Door door,
        String entry,
        byte @Nullable [] record,
        @Nullable String context,
        @Nullable StoredRow row,
        @Nullable String masked) {

    /** Where the row goes when it is replayed. */
    public enum Door {
        STREAM,
        STEP,
        SINK,
        /** Only a part of its record was kept. */
        NONE
    }

    /** What it counts for in a budget. */
    public long weight() {
        return 200L
                + message.length()
                + (record == null ? 0 : record.length)
                + (context == null ? 0 : context.length())
                + (row == null ? 0 : row.encoded().length);
    }

    public String summary() {
        return origin + ": " + message;
    }

    private byte[] raw() {
        if (masked != null) {
            return masked.getBytes(UTF_8);
        }
        return record != null ? record : requireNonNull(row).text().getBytes(UTF_8);
    }

    /** The same letter, which shows none of these secrets. A replay still gets the row as it was. */
    public BadRow hiding(SecretMask mask) {
        String text = new String(raw(), UTF_8);
        String hidden = mask.apply(text);
        return hidden.equals(text)
                ? this
                : new BadRow(
                        timeMicros, cause, message, origin, rowtimeMicros, door, entry, record, context, row, hidden);
    }

    /** As users see it. */
    public DeadLetter shown(long id, SecretMask mask) {
        return new DeadLetter(
                id,
                timeMicros,
                cause,
                mask.apply(message),
                mask.apply(origin),
                rowtimeMicros,
                hiding(mask).raw());
    }
}
