package io.pumphouse.operator.webhook;

import com.google.common.base.Throwables;
import io.pumphouse.operator.metrics.OperatorMetrics;
import io.pumphouse.planner.admission.Admission;
import io.pumphouse.planner.admission.Answer;
import io.pumphouse.planner.admission.Write;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reviews one write at a time, and lets through whatever it cannot review in time. */
final class Reviewer implements AutoCloseable {
    private static final Answer UNCHECKED =
            Answer.allowing(List.of("Pumphouse could not check this just now; its status will show any error"));

    private static final Logger LOG = LoggerFactory.getLogger(Reviewer.class);
    private static final int MOST_WAITING = 32;

    private final ExecutorService thread = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MOST_WAITING), task -> new Thread(task, "admission"));
    private final Admission admission;
    private final StoredResources stored;

    Reviewer(Admission admission, StoredResources stored) {
        this.admission = admission;
        this.stored = stored;
    }

    CompletableFuture<Answer> review(Write write, Duration patience) {
        return decide(write, patience).thenApply(answer -> {
            if (!write.dryRun()) {
                OperatorMetrics.ADMISSIONS.labelValues(decision(answer)).inc();
            }
            return answer;
        });
    }

    private static String decision(Answer answer) {
        if (answer.equals(UNCHECKED)) {
            return "unchecked";
        }
        if (!answer.allows()) {
            return "refused";
        }
        return answer.warnings().isEmpty() ? "allowed" : "warned";
    }

    private CompletableFuture<Answer> decide(Write write, Duration patience) {
        if (write.isExempt()) {
            return CompletableFuture.completedFuture(Answer.allowing(List.of()));
        }
        try {
            return CompletableFuture.supplyAsync(() -> judge(write), thread)
                    .completeOnTimeout(UNCHECKED, patience.toMillis(), TimeUnit.MILLISECONDS)
                    .exceptionally(failure -> failed(write, failure));
        } catch (RejectedExecutionException tooMany) {
            return CompletableFuture.completedFuture(UNCHECKED);
        }
    }

    private Answer judge(Write write) {
        Answer answer = admission.review(write, stored.around(write, Set.of()));
        if (!answer.grounds().isEmpty()) {
            // A pump of the cycle may have been deleted a moment ago.
            answer = admission.review(write, stored.around(write, answer.grounds()));
        }
        if (answer.allows() && !write.dryRun()) {
            stored.expect(write);
        }
        return answer;
    }

    private static Answer failed(Write write, Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        // Its message could quote a secret.
        LOG.warn(
                "{} is admitted unchecked after {} at {}",
                write.id(),
                cause.getClass().getName(),
                Arrays.stream(cause.getStackTrace()).limit(8).toList());
        return UNCHECKED;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
