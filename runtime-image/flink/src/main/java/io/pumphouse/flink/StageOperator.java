package io.pumphouse.flink;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.exchange.Seat;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** A {@link StageTask} as a Flink operator. Its work is done in mails, between parcels and barriers. */
// Flink opens an operator before it calls anything but close.
@SuppressWarnings("NullAway.Init")
final class StageOperator extends AbstractStreamOperator<byte[]> implements OneInputStreamOperator<byte[], byte[]> {
    private static final long serialVersionUID = 1;

    private final StageTask.Opener opener;
    private final int stage;
    private final AtomicBoolean woken = new AtomicBoolean();
    private transient MailboxExecutor mailbox;
    private transient @Nullable StageTask task;

    /** When the earliest timer that is set goes off. */
    private long alarm = Long.MAX_VALUE;

    StageOperator(StageTask.Opener opener, int stage) {
        this.opener = opener;
        this.stage = stage;
    }

    @Override
    public void open() throws IOException, InterruptedException {
        mailbox = getContainingTask()
                .getMailboxExecutorFactory()
                .createExecutor(getOperatorConfig().getChainIndex());
        var info = getRuntimeContext().getTaskInfo();
        task = opener.open(
                new Seat(stage, info.getIndexOfThisSubtask(), info.getNumberOfParallelSubtasks()),
                new StageTask.Surround(
                        parcel -> output.collect(new StreamRecord<>(parcel)),
                        this::wake,
                        getRuntimeContext().getGlobalAggregateManager()));
        wake();
    }

    private void wake() {
        try {
            if (!woken.getAndSet(true)) {
                mailbox.execute(this::work, "work");
            }
        } catch (RejectedExecutionException ending) {
            LOG.trace("The task takes no more work", ending);
        }
    }

    private void work() {
        woken.set(false);
        long rest = requireNonNull(task).work();
        long due = getProcessingTimeService().getCurrentProcessingTime() + rest;
        if (rest == 0) {
            wake();
        } else if (due + 1 < alarm) {
            alarm = due;
            var unused = getProcessingTimeService().registerTimer(due, time -> {
                if (time == alarm) {
                    alarm = Long.MAX_VALUE;
                    wake();
                }
            });
        }
    }

    @Override
    public void processElement(StreamRecord<byte[]> parcel) {
        requireNonNull(task).receive(parcel.getValue());
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        requireNonNull(task).beforeBarrier();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) {
        requireNonNull(task).atBarrier();
        wake();
    }

    @Override
    public void close() throws Exception {
        try {
            if (task != null) {
                task.close();
            }
        } finally {
            super.close();
        }
    }
}
