package io.pumphouse.planner.resolve;

import io.pumphouse.crds.Api;
import io.pumphouse.model.option.OptionText;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.planner.api.Reason;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a spec that hold durations, sizes and times. The CLI has no schema to check them first. */
record SpecText(Findings findings) {
    private static final Duration LONGEST = Duration.ofDays(3650);

    long millis(@Nullable String text, long least, long fallback, String... path) {
        if (text == null) {
            return fallback;
        }
        if (OptionType.DURATION.accepts(text) && !text.strip().matches("\\d+")) {
            Duration duration = OptionText.duration(text);
            if (duration.compareTo(LONGEST) <= 0 && duration.toMillis() >= least) {
                return duration.toMillis();
            }
        }
        refuse("a duration such as 500ms, 30s or 1h, from " + least + "ms to " + LONGEST.toDays() + "d", path);
        return fallback;
    }

    long bytes(@Nullable String text, long fallback, String... path) {
        if (text == null) {
            return fallback;
        }
        if (OptionType.SIZE.accepts(text) && OptionText.size(text) > 0) {
            return OptionText.size(text);
        }
        refuse("a size above zero, such as 256Mi or 2Gi", path);
        return fallback;
    }

    @Nullable
    StartPosition start(@Nullable String text, String... path) {
        if (text != null && !OptionType.START.accepts(text)) {
            refuse("earliest, latest or a time such as 2026-01-31T12:00:00Z", path);
            return null;
        }
        return text == null ? null : StartPosition.parse(text);
    }

    @Nullable
    Long micros(@Nullable String text, String... path) {
        if (text == null) {
            return null;
        }
        try {
            Instant time = StartPosition.instant(text);
            return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000L), (long) time.getNano() / 1000);
        } catch (DateTimeException | ArithmeticException e) {
            refuse("a time such as 2026-01-31T12:00:00Z", path);
            return null;
        }
    }

    long epoch(@Nullable Long epoch) {
        if (epoch != null && (epoch < 0 || epoch > Api.MAX_EPOCH)) {
            refuse("a whole number from 0 to " + Api.MAX_EPOCH, "epoch");
            return 0;
        }
        return epoch == null ? 0 : epoch;
    }

    /** Gives empty text for a field that is missing. */
    String required(@Nullable String text, String field) {
        if (text == null || text.isBlank()) {
            findings.error(Reason.INVALID_SPEC, field + " is required", field);
            return "";
        }
        return text;
    }

    private void refuse(String expected, String... path) {
        findings.error(Reason.INVALID_SPEC, String.join(".", path) + " must be " + expected, path);
    }
}
