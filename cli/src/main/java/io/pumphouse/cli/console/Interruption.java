package io.pumphouse.cli.console;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C and SIGTERM into a request to stop, and keeps the process alive until this is closed. */
public final class Interruption implements AutoCloseable {
    private final CountDownLatch asked = new CountDownLatch(1);
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Thread hook = new Thread(this::holdExit, "drain");

    public Interruption() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private void holdExit() {
        asked.countDown();
        closed.join();
    }

    /** Waits this long; true as soon as the user asks to stop. Interrupting the thread asks too. */
    public boolean await(Duration time) {
        try {
            return asked.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            // The flag stays clear, or draining would be cut short.
            asked.countDown();
            return true;
        }
    }

    @Override
    public void close() {
        closed.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyEnding) {
            // The hook is running, and now returns.
        }
    }
}
