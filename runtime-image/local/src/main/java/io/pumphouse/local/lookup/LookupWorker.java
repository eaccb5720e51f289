package io.pumphouse.local.lookup;

import static java.util.Objects.requireNonNull;

import io.pumphouse.local.work.Backoff;
import io.pumphouse.local.work.Reader;
import io.pumphouse.local.work.Scheduler;
import io.pumphouse.local.work.Stopwatch;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.local.work.Worker;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Database;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.batch.Vector;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks one table on a thread of its own, and tries again through an outage for as long as it takes. */
public final class LookupWorker implements Worker, Reader {
    private static final Logger LOG = LoggerFactory.getLogger(LookupWorker.class);
    private static final int KEYS_AT_ONCE = 1000;
    private static final long REQUEST_BYTES = 4 << 20;
    private static final long IDLE_MILLIS = 60_000;
    /** What a reply, and a key in it, take besides the rows. */
    private static final int REPLY_BYTES = 1500;

    private static final int KEY_BYTES = 160;

    /** Opens the table. */
    public interface Opener {
        Database.Table open() throws IOException;
    }

    private final String name;
    private final Question question;
    private final Opener opener;
    private final Scheduler scheduler;
    private final SecretMask mask;
    private final Task consumer;
    private final Task task;
    private final Stopwatch asking;
    private final Backoff backoff = new Backoff();
    private final AtomicReference<@Nullable Batch> request = new AtomicReference<>();
    private final ConcurrentLinkedQueue<Reply> replies = new ConcurrentLinkedQueue<>();
    private volatile boolean stopping;
    private volatile boolean done;
    private volatile boolean opened;
    private volatile @Nullable Trouble trouble;
    private Database.@Nullable Table table;
    private int answered;
    private int atOnce = KEYS_AT_ONCE;
    private long bytes;

    public LookupWorker(
            String name, Question question, Opener opener, Scheduler scheduler, SecretMask mask, Task consumer) {
        this.name = name;
        this.question = question;
        this.opener = opener;
        this.scheduler = scheduler;
        this.mask = mask;
        asking = new Stopwatch(scheduler);
        this.consumer = consumer;
        task = scheduler.task("look up " + name, this);
    }

    @Override
    public long work() {
        if (stopping) {
            close();
            done = true;
            consumer.wake();
            return DONE;
        }
        long pause = backoff.remaining(scheduler.nowMillis());
        if (pause > 0) {
            return pause;
        }
        try {
            table = table == null ? opener.open() : table;
            opened = true;
            Batch rows = request.get();
            if (rows != null) {
                asking.start();
                answer(table, rows);
            }
            trouble = null;
            backoff.succeeded();
            consumer.wake();
            return rows == null ? IDLE_MILLIS : AGAIN;
        } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError | VirtualMachineError e) {
            fail(e);
            return AGAIN;
        } finally {
            asking.stop();
        }
    }

    /** Keys that fail together are asked in halves, until the one at fault stands alone. */
    private void answer(Database.Table from, Batch rows) throws IOException {
        int count = question.isQuery() ? 1 : Math.min(atOnce, rows.count() - answered);
        Batch asked = rows.slice(answered, answered + count);
        RowBuffer found = new RowBuffer(question.table().columns());
        String refusal;
        try {
            from.find(
                    asked.withColumns(question.places().stream()
                            .map(place -> asked.columns()[place])
                            .toArray(Vector[]::new)),
                    found);
            refusal = found.rejected().isEmpty()
                    ? null
                    : "a row for it does not fit: " + found.rejected().get(0).message();
        } catch (BadValueException e) {
            refusal = e.getMessage();
        }
        if (refusal != null && count > 1) {
            atOnce = count / 2;
            return;
        }
        atOnce = Math.min(KEYS_AT_ONCE, 2 * atOnce);
        long weight = REPLY_BYTES + (long) KEY_BYTES * count + (refusal == null ? found.bytes() : 0);
        answered += count;
        bytes += weight;
        boolean last = answered == rows.count() || bytes >= REQUEST_BYTES;
        Reply reply = new Reply(answers(asked, found, refusal), weight, scheduler.nowMillis(), last);
        if (last) {
            answered = 0;
            bytes = 0;
            request.set(null);
        }
        replies.add(reply);
    }

    private Map<Object, Answer> answers(Batch asked, RowBuffer found, @Nullable String refusal) {
        if (refusal != null || question.isQuery()) {
            Answer only = refusal == null
                    ? new Answer(found.columns, IntStream.range(0, found.size()).toArray(), null)
                    : new Answer(
                            new Vector[0],
                            new int[0],
                            "the table " + question.table().name().name() + ": " + refusal);
            return Map.of(key(asked, asked.rows()[0]), only);
        }
        Map<Object, IntStream.Builder> matches = new HashMap<>();
        for (int row = 0; row < found.size(); row++) {
            Object key = Keys.of(found.columns, question.compared(), row);
            if (key != null) {
                matches.computeIfAbsent(key, absent -> IntStream.builder()).add(row);
            }
        }
        Map<Object, Answer> answers = new HashMap<>();
        for (int i = 0; i < asked.count(); i++) {
            Object key = key(asked, asked.rows()[i]);
            IntStream.Builder rows = matches.get(key);
            answers.put(
                    key,
                    rows == null
                            ? Answer.NONE
                            : new Answer(found.columns, rows.build().toArray(), null));
        }
        return answers;
    }

    private Object key(Batch asked, int row) {
        return question.isQuery() ? row : requireNonNull(Keys.of(asked.columns(), question.places(), row));
    }

    private void fail(Throwable failure) {
        Trouble cause = Troubles.of(failure, Trouble.Reason.OUTAGE, mask);
        cause = new Trouble(
                cause.reason(),
                "it waits for the table " + question.table().name().name() + ": " + cause.message());
        if (!stopping && !cause.equals(trouble)) {
            LOG.warn("{}: {}", name, cause.message());
            LOG.debug("The cause", failure);
        }
        trouble = cause;
        close();
        backoff.failed(scheduler.nowMillis());
    }

    private void close() {
        Database.Table closing = table;
        table = null;
        // An interrupt was meant for the call that it broke, not for the clean-up.
        Thread.interrupted();
        try {
            if (closing != null) {
                closing.close();
            }
        } catch (IOException | RuntimeException e) {
            LOG.debug("{} did not close cleanly", name, e);
        }
    }

    /** The rows must stay as they are, and no others be asked, until the last reply has come. */
    void ask(Batch rows) {
        request.set(rows);
        task.wake();
    }

    @Nullable
    Reply poll() {
        return replies.poll();
    }

    public String table() {
        return question.table().name().name();
    }

    public long askingMillis() {
        return asking.millis();
    }

    public boolean opened() {
        return opened;
    }

    public @Nullable Trouble trouble() {
        return trouble;
    }

    @Override
    public void start() {
        task.start();
    }

    @Override
    public void stop() {
        stopping = true;
        task.wake();
    }

    @Override
    public void interruptIfStuck(long stoppingForMillis) {
        if (!done) {
            task.interrupt();
        }
    }

    @Override
    public boolean done() {
        return done;
    }
}
