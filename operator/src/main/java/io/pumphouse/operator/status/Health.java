package io.pumphouse.operator.status;

import com.google.common.base.Ascii;
import io.pumphouse.crds.StatusCondition;
import io.pumphouse.operator.rollout.Obstacle;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Verdict;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a resource fares, in the terms of its STATUS column and of kstatus.
 *
 * @param message the cause and the fix; empty when there is nothing to say
 */
record Health(String phase, Progress progress, String reason, String message) {
    /** Far below the size of an object, however long the text that a message quotes. */
    private static final int LONGEST_MESSAGE = 4096;

    enum Progress {
        READY,
        /** It will mend by itself, or when another resource arrives. */
        RECONCILING,
        /** It needs a user to act. */
        STALLED
    }

    Health {
        message = Ascii.truncate(message, LONGEST_MESSAGE, "...");
    }

    static Health ready(String phase) {
        return new Health(phase, Progress.READY, phase, "");
    }

    static Health starting(String message) {
        return new Health("Starting", Progress.RECONCILING, "Starting", message);
    }

    static Health blocked(Obstacle obstacle, String lead) {
        return obstacle.stalled()
                ? new Health("Failed", Progress.STALLED, obstacle.reason(), lead + obstacle.message())
                : new Health("Starting", Progress.RECONCILING, obstacle.reason(), lead + obstacle.message());
    }

    /** This is how the spec in force fares; the result also says what the planner made of the newest. */
    Health under(Verdict verdict, String waitingPhase) {
        String why = verdict.reason().toString();
        return switch (verdict.standing()) {
            case VALID ->
                new Health(
                        phase,
                        progress,
                        reason,
                        join(Stream.concat(
                                Stream.of(message), verdict.warnings().stream().map(Problem::describe))));
            case INVALID -> new Health("Invalid", Progress.STALLED, why, verdict.message());
            case MISSING_REFERENCE, WAITING -> new Health(waitingPhase, Progress.RECONCILING, why, verdict.message());
            case EDIT_HELD ->
                new Health(
                        phase,
                        verdict.reason().isMissingReference() ? Progress.RECONCILING : Progress.STALLED,
                        why,
                        join(Stream.of(verdict.message(), message)));
        };
    }

    private static String join(Stream<String> messages) {
        return messages.filter(text -> !text.isEmpty()).collect(Collectors.joining("; "));
    }

    @Nullable
    String messageOrNull() {
        return message.isEmpty() ? null : message;
    }

    /** Reconciling and Stalled are absent unless true, and never both. */
    List<StatusCondition> conditions(List<StatusCondition> before, Instant now) {
        if (progress == Progress.READY) {
            return List.of(condition(StatusCondition.READY, "True", before, now));
        }
        String type = progress == Progress.STALLED ? StatusCondition.STALLED : StatusCondition.RECONCILING;
        return List.of(condition(StatusCondition.READY, "False", before, now), condition(type, "True", before, now));
    }

    private StatusCondition condition(String type, String status, List<StatusCondition> before, Instant now) {
        String since = before.stream()
                .filter(old -> old.type().equals(type) && old.status().equals(status))
                .flatMap(old -> Stream.ofNullable(old.lastTransitionTime()))
                .findFirst()
                .orElseGet(() -> now.truncatedTo(ChronoUnit.SECONDS).toString());
        return new StatusCondition(type, status, reason, messageOrNull(), since);
    }
}
