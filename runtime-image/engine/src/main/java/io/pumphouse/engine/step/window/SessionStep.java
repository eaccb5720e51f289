package io.pumphouse.engine.step.window;

import io.pumphouse.engine.step.BadRows;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.aggregate.Slots;
import io.pumphouse.engine.step.aggregate.Varints;
import io.pumphouse.model.plan.SessionAggregate;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.nio.ByteBuffer;

/** SESSION and STAGGER: gives a row for each key's session when it closes. Its rows come in ROWTIME order. */
public final class SessionStep extends KeyedWindowStep<SessionStep.Session> {
    private final SessionEdges edges;

    public SessionStep(SessionAggregate plan, StateReader state, BadRows badRows, Receiver output) {
        super(plan, plan.session().timeout(), aggregates -> new Session(aggregates.width()), state, badRows, output);
        edges = new SessionEdges(plan.session());
    }

    @Override
    void take(Batch batch, int row) {
        long time = batch.rowtimes()[row];
        boolean allClosed = closeUntil(time);
        Keyed<Session> key = table.find(batch.columns(), row);
        if (!allClosed && key.deadline <= time) {
            closeDue(key);
            key = table.find(batch.columns(), row);
        }
        Session session = key.state;
        if (edges.opens(key.live, batch.columns(), row)) {
            if (key.live) {
                emit(key, time);
                session.clear();
            }
            session.start = time;
        } else if (!key.live) {
            table.drop(key);
            return;
        }
        aggregate(session, batch, row);
        if (edges.closes(batch.columns(), row)) {
            emit(key, time);
            table.drop(key);
        } else {
            table.keep(
                    key,
                    (edges.rule().staggered() ? session.start : time)
                            + edges.rule().timeout());
        }
    }

    @Override
    void close(Keyed<Session> key) {
        emit(key, key.deadline);
        table.drop(key);
    }

    private void emit(Keyed<Session> key, long end) {
        results.window(key.state.start, end);
        results.add(key.key, 0, key.key.length, key.state, 0);
    }

    /** The watermark itself makes no row late: only a session that has closed does. */
    @Override
    long lateBefore(long watermark) {
        return NO_TIME;
    }

    static final class Session extends Slots implements KeyState {
        private final int width;
        private long start;

        Session(int width) {
            super(width);
            this.width = width;
        }

        @Override
        public void save(ByteOutput header, Chunks.Writer chunks) {
            Varints.write(start, header);
            write(0, width, header);
        }

        @Override
        public void restore(ByteBuffer header, Chunks.Reader chunks) {
            start = Varints.read(header);
            read(0, width, header);
        }

        @Override
        public void clear() {
            clear(0, width);
        }
    }
}
