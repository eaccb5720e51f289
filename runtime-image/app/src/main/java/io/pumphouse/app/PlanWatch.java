package io.pumphouse.app;

import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.RuntimePlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The directory that a pod's plans arrive in. */
final class PlanWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PlanWatch.class);

    private final Path mounted;
    private final MaskedLog log;
    private final Consumer<PlanFiles.Delivered> taker;
    private final WatchService changes;
    private @Nullable String applied;

    /** Gives the taker the plan that is there now. */
    PlanWatch(Path mounted, MaskedLog log, Consumer<PlanFiles.Delivered> taker) throws IOException {
        this.mounted = mounted;
        this.log = log;
        this.taker = taker;
        changes = mounted.getFileSystem().newWatchService();
        mounted.register(changes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
        applyPlan();
    }

    /** Gives the taker each new plan, and returns when it is closed. */
    void follow() {
        try {
            while (true) {
                WatchKey key = changes.take();
                key.pollEvents();
                key.reset();
                applyPlan();
            }
        } catch (ClosedWatchServiceException | InterruptedException closed) {
            LOG.debug("No more plans are taken");
        }
    }

    private void applyPlan() {
        try {
            PlanFiles.read(mounted)
                    .filter(delivered -> !delivered.hash().equals(applied))
                    .ifPresent(this::apply);
        } catch (IOException | UncheckedIOException e) {
            // The exception may quote the plan, and with it a secret that the log does not know yet.
            LOG.error(
                    "The new plan cannot be read ({}); the last one stays in force",
                    e.getClass().getSimpleName());
        }
    }

    private void apply(PlanFiles.Delivered delivered) {
        RuntimePlan plan = delivered.plan();
        if (plan.version() > RuntimePlan.VERSION) {
            LOG.error("The new plan needs a newer runtime image; the last one stays in force");
            return;
        }
        log.hide(plan.secrets());
        log.belongsTo(plan.runtime());
        taker.accept(delivered);
        applied = delivered.hash();
        // Not its hash, from which a reader of logs could test guesses at a password.
        LOG.info("Running a new plan, with {} pipelines", plan.pipelines().size());
    }

    @Override
    public void close() {
        try {
            changes.close();
        } catch (IOException e) {
            LOG.debug("The watch did not close cleanly", e);
        }
    }
}
