package io.pumphouse.flink;

import io.pumphouse.local.crew.Crew;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.runtime.checkpoint.CheckpointException;
import org.apache.flink.runtime.checkpoint.CheckpointFailureReason;
import org.apache.flink.runtime.dispatcher.UnavailableDispatcherOperationException;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.SerializedThrowable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job, from the moment that it is submitted. */
final class FlinkJob implements Crew.Job {
    private static final Logger LOG = LoggerFactory.getLogger(FlinkJob.class);
    private static final Executor SOON = CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS);

    private final MiniCluster flink;
    private final JobID id;
    private final CompletableFuture<?> submitted;
    private final CompletableFuture<String> ended;

    FlinkJob(MiniCluster flink, JobGraph graph) {
        this.flink = flink;
        id = graph.getJobID();
        submitted = flink.submitJob(graph);
        ended = submitted
                .thenCompose(done -> flink.requestJobResult(id))
                .thenApply(result ->
                        result.getSerializedThrowable().map(FlinkJob::cause).orElse("the job was cancelled"))
                .exceptionally(FlinkJob::cause);
    }

    private static String cause(Throwable failure) {
        LOG.debug("A job failed", failure);
        Throwable root = SerializedThrowable.get(failure, FlinkJob.class.getClassLoader());
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root.getMessage() == null || root.getMessage().isBlank()
                ? root.getClass().getSimpleName()
                : root.getMessage();
    }

    /** A task may be at work a moment before the JobManager knows of it. */
    @Override
    public CompletableFuture<Long> checkpoint() {
        return submitted
                .thenCompose(done -> flink.triggerCheckpoint(id, CheckpointType.CONFIGURED))
                .exceptionallyComposeAsync(
                        failure -> isEarly(failure) && !ended.isDone()
                                ? checkpoint()
                                : CompletableFuture.failedFuture(failure),
                        SOON);
    }

    private static boolean isEarly(Throwable failure) {
        return ExceptionUtils.findThrowable(failure, UnavailableDispatcherOperationException.class)
                        .isPresent()
                || ExceptionUtils.findThrowable(failure, CheckpointException.class)
                        .filter(refusal -> refusal.getCheckpointFailureReason()
                                == CheckpointFailureReason.NOT_ALL_REQUIRED_TASKS_RUNNING)
                        .isPresent();
    }

    @Override
    public CompletableFuture<String> ended() {
        return ended;
    }

    /** It may have ended already. */
    @Override
    public void cancel() {
        var unused = submitted.thenCompose(done -> flink.cancelJob(id));
    }
}
