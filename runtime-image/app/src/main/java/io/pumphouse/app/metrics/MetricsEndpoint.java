package io.pumphouse.app.metrics;

import com.sun.net.httpserver.HttpExchange;
import io.pumphouse.app.SmallServer;
import io.pumphouse.local.Usage;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.queue.Answer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves the metrics to anyone, since Prometheus cannot know each runtime's token. So it has a port of its own, with nothing
 * else behind it, and those who crowd it cannot keep the kubelet or the operator from the pod's other port.
 */
public final class MetricsEndpoint implements AutoCloseable {
    private final Supplier<Optional<Usage>> usage;
    private final Path state;
    private final SmallServer server;

    /** Made at the first scrape: a pod that nobody scrapes loads none of the library. */
    private @Nullable PodMetrics metrics;

    /** @param usage empty in a worker's pod, and while the state is not open */
    public MetricsEndpoint(Supplier<Optional<Usage>> usage, Path state, InetSocketAddress address) throws IOException {
        this.usage = usage;
        this.state = state;
        server = new SmallServer(address, this::handle);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean found = exchange.getRequestURI().getPath().equals(Monitoring.PATH);
            (found ? scrape() : Answer.text(404, "this port has only " + Monitoring.PATH)).send(exchange);
        }
    }

    private synchronized Answer scrape() throws IOException {
        if (metrics == null) {
            metrics = new PodMetrics(usage, state);
        }
        return metrics.scrape();
    }

    public int port() {
        return server.port();
    }

    @Override
    public void close() {
        server.close();
    }
}
