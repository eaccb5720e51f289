package io.pumphouse.local.pipeline;

import io.pumphouse.engine.delivery.Backlog;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.join.TableJoinStep;
import io.pumphouse.local.lookup.Answer;
import io.pumphouse.local.lookup.Inquiry;
import io.pumphouse.local.lookup.LookupWorker;
import io.pumphouse.local.lookup.Question;
import io.pumphouse.local.work.Task;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.spi.Lookup;
import io.pumphouse.spi.batch.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands before a join to a database. Rows whose answers are known pass straight through. The rest wait in a spool, with
 * all that follow them and with time, so the pipeline goes on checkpointing through an outage and order is kept.
 */
final class LookupGate implements Receiver, Lookup {
    /** Enough to keep the worker busy. With more waiting, the pump takes no rows. */
    private static final long CROWD_BYTES = 1 << 20;

    final WaitingRows waiting;
    final LookupWorker worker;
    private final PumpNode pump;
    private final Question question;
    private final Inquiry inquiry;
    private final Receiver join;
    private Backlog.@Nullable Entry head;
    private List<Batch> answer = List.of();
    private long arrived = NO_TIME;
    private long passed = NO_TIME;

    LookupGate(PumpNode pump, Question question, QueryContext context, Receiver output, Task pipeline) {
        this.pump = pump;
        this.question = question;
        Surroundings around = pump.around();
        SourceReading reading = SourceReading.whole(pump.plan(), question.table(), around);
        worker = new LookupWorker(
                pump.id() + " from " + question.table().name().name(),
                question,
                () -> reading.database().openTable(reading.context(), question.keys()),
                around.scheduler(),
                around.mask(),
                pipeline);
        inquiry = new Inquiry(question, worker);
        waiting = new WaitingRows(
                pump, question.join().id(), question.join().input().columns());
        join = new TableJoinStep(question.join(), context.withTable(this), output);
    }

    @Override
    public void accept(Batch batch) {
        if (empty() && !question.isQuery()) {
            inquiry.begin(batch, now());
            List<Answer> known = inquiry.known(0);
            if (known.size() == batch.count()) {
                give(batch, 0, known);
                return;
            }
        }
        waiting.add(batch, arrived);
    }

    @Override
    public void advance(long watermark) {
        arrived = watermark;
        if (empty()) {
            pass(watermark);
        }
    }

    /** Joins the waiting rows whose answers have come; false if there were none. */
    boolean feed() {
        if (empty()) {
            return false;
        }
        if (head == null) {
            head = waiting.first();
            pass(waiting.spool.watermarkBeforeRead());
            inquiry.begin(head.batch(), now());
        }
        Batch batch = head.batch();
        int taken = waiting.state.rowsTaken;
        inquiry.pursue(batch, taken, now());
        List<Answer> known = inquiry.known(taken);
        if (known.isEmpty()) {
            return false;
        }
        waiting.state.rowsTaken += give(batch, taken, known);
        pump.moved();
        if (waiting.state.rowsTaken == batch.count()) {
            waiting.skipTo(head.next());
            head = null;
            advance(arrived);
        }
        return true;
    }

    /**
     * A query's rows are for one row alone. A table's are matched by key, so a run of rows shares them. Returns how many
     * rows were taken, which is all unless the pump has stopped at one.
     */
    private int give(Batch batch, int first, List<Answer> answers) {
        for (int from = 0, to; from < answers.size(); from = to) {
            to = from + 1;
            String refusal = answers.get(from).refusal();
            if (refusal != null) {
                if (!reject(batch, batch.rows()[first + from], refusal)) {
                    return from;
                }
                continue;
            }
            while (!question.isQuery() && to < answers.size() && answers.get(to).refusal() == null) {
                to++;
            }
            answer = List.of(
                    Answer.gather(answers.subList(from, to), question.table().columns()));
            join.accept(batch.slice(first + from, first + to));
        }
        return answers.size();
    }

    /** False if onError is Stop. The row then stays at the head of the spool, and those before it are delivered. */
    private boolean reject(Batch batch, int row, String refusal) {
        try {
            pump.letters().reject(question.join(), batch, row, DeadLetter.Cause.EXPRESSION, refusal);
            return true;
        } catch (MemberFailure stop) {
            pump.halt(stop.trouble());
            return false;
        }
    }

    private void pass(long watermark) {
        if (watermark > passed) {
            passed = watermark;
            join.advance(watermark);
        }
    }

    @Override
    public List<Batch> rowsFor(Batch batch, List<Integer> keys) {
        return answer;
    }

    boolean empty() {
        return waiting.bytes() == 0;
    }

    boolean crowded() {
        return waiting.bytes() >= CROWD_BYTES;
    }

    private long now() {
        return pump.around().scheduler().nowMillis();
    }
}
