package io.pumphouse.app;

import io.pumphouse.local.HostSettings;
import io.pumphouse.local.LocalHost;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.StateMark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A host, its endpoints, and the directory that its plans arrive in. */
final class Pod implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pod.class);

    private final Path mounted;
    private final MaskedLog log;
    private final LocalHost host;
    private final Endpoints endpoints;
    private final WatchService changes;
    private @Nullable String applied;

    Pod(Path mounted, Path state, InetSocketAddress address, MaskedLog log) throws IOException {
        this.mounted = mounted;
        this.log = log;
        Path mark = mounted.resolve(PlanFiles.STATE_MARK);
        StateMark expected = Files.exists(mark) && Files.size(mark) > 0
                ? Json.read(Files.readAllBytes(mark), StateMark.class)
                : null;
        host = LocalHost.open(HostSettings.pod(state, expected));
        changes = mounted.getFileSystem().newWatchService();
        mounted.register(changes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
        applyPlan();
        endpoints = new Endpoints(host, address, mounted.resolve(PlanFiles.TOKEN));
    }

    /** Returns when the pod is closed. */
    void followPlans() throws InterruptedException {
        try {
            while (true) {
                WatchKey key = changes.take();
                key.pollEvents();
                key.reset();
                applyPlan();
            }
        } catch (ClosedWatchServiceException closed) {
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
        host.apply(plan, delivered.hash());
        applied = delivered.hash();
        // Not its hash, from which a reader of logs could test guesses at a password.
        LOG.info("Running a new plan, with {} pipelines", plan.pipelines().size());
    }

    LocalHost host() {
        return host;
    }

    int port() {
        return endpoints.port();
    }

    @Override
    public void close() {
        try {
            changes.close();
        } catch (IOException e) {
            LOG.debug("The watch did not close cleanly", e);
        }
        host.close();
        endpoints.close();
    }
}
