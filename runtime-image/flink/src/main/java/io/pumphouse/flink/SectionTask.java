package io.pumphouse.flink;

import io.pumphouse.engine.exchange.Seat;
import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.crew.Desk;
import io.pumphouse.local.pipeline.Section;
import io.pumphouse.local.work.Task;
import java.io.IOException;
import java.util.function.LongSupplier;

/** Runs a {@link Section}. The coordinator hears of any failure first, and Flink only once its secrets are taken out. */
final class SectionTask implements StageTask {
    /** All that a job's graph holds of its pipeline: a name that tells nothing. */
    record Opening(String job) implements Opener {
        @Override
        public StageTask open(Seat seat, Surround flink) throws IOException, InterruptedException {
            Line line = new Line(job, flink.jobManager());
            Briefing briefing = line.briefing();
            Desk near = line.deskInThisProcess().orElse(null);
            Section section = new Section(
                    near == null ? TaskManager.running().await(briefing.pipeline()) : near.assignment(),
                    briefing,
                    seat,
                    near == null ? TaskManager.running().address() : "worker " + seat.worker(),
                    new Waking(flink.wake()),
                    parcel -> post(flink, parcel),
                    line::exchange);
            return new SectionTask(section);
        }

        private static void post(Surround flink, byte[] parcel) {
            try {
                flink.post().accept(parcel);
            } catch (RuntimeException e) {
                throw new JobEnding(e);
            }
        }
    }

    /** Flink starts and interrupts the thread. */
    private record Waking(Runnable wakes) implements Task {
        @Override
        public void start() {}

        @Override
        public void wake() {
            wakes.run();
        }

        @Override
        public void interrupt() {}
    }

    private final Section section;
    private boolean opened;

    private SectionTask(Section section) {
        this.section = section;
    }

    @Override
    public long work() {
        return guarded(section::work);
    }

    @Override
    public void receive(byte[] parcel) {
        guarded(() -> section.receive(parcel));
    }

    @Override
    public void beforeBarrier() {
        guarded(section::beforeBarrier);
    }

    @Override
    public void atBarrier() {
        guarded(section::atBarrier);
    }

    private void guarded(Runnable call) {
        guarded(() -> {
            call.run();
            return 0;
        });
    }

    private long guarded(LongSupplier call) {
        try {
            if (!opened) {
                opened = true;
                section.open();
            }
            return call.getAsLong();
        } catch (JobEnding e) {
            throw e;
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            throw new IllegalStateException(section.fail(e));
        }
    }

    @Override
    public void close() {
        section.close();
    }
}
