package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import io.pumphouse.local.Host;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.TapPage;
import io.pumphouse.queue.Answer;
import io.pumphouse.queue.QueueRequests;
import io.pumphouse.queue.Queues;
import io.pumphouse.queue.Refusal;
import io.pumphouse.queue.Request;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A host's HTTP endpoints. All but the health check need the bearer token, unless the call comes over loopback, as a
 * port-forward does. Dead letters are at {@code /errors/KIND/NAMESPACE/NAME}: GET lists a page ({@code ?after=ID}),
 * DELETE purges, and POST replays. Queues are at {@code /queues/NAMESPACE/NAME}, and taps at {@link TapPage#PATH}.
 * A refusal is plain text.
 */
public final class Endpoints implements AutoCloseable {
    public static final String ERRORS_PATH = "/errors/";

    /** The milliseconds of processor time that the process has used. */
    public static final String CPU_PATH = "/cpu";

    private static final Pattern ERRORS = Pattern.compile(ERRORS_PATH + "((?:pump|writer)/[a-z0-9.-]+/[a-z0-9.-]+)");
    private static final Pattern AFTER = Pattern.compile("after=(\\d{1,18})");
    private static final int PAGE = 500;

    /** The answer to a DELETE. */
    public record Purged(long count) {}

    private final @Nullable Host host;
    private final Path tokenFile;
    private final SmallServer server;

    /** @param host null in a worker's pod, which answers only the health check */
    public Endpoints(@Nullable Host host, InetSocketAddress address, Path tokenFile) throws IOException {
        this.host = host;
        this.tokenFile = tokenFile;
        server = new SmallServer(address, this::handle);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            answer(exchange).send(exchange);
        }
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals(RuntimeReport.HEALTH_PATH)) {
            return Answer.text(200, "ok");
        }
        if (host == null) {
            return Answer.text(404, "this pod is a worker; ask the runtime's JobManager");
        }
        if (!admits(
                exchange.getRemoteAddress().getAddress(),
                exchange.getRequestHeaders().getFirst("Authorization"),
                tokenFile)) {
            return Answer.text(401, "this needs the runtime's bearer token, or a port-forward");
        }
        Matcher errors = ERRORS.matcher(path);
        try {
            if (errors.matches()) {
                return errors(host, exchange, MemberId.parse(errors.group(1)));
            }
            if (path.startsWith(TapPage.PATH)) {
                return TapRequests.answer(host, exchange);
            }
            if (path.equals(CPU_PATH)) {
                return Answer.json(ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElse(Duration.ZERO)
                        .toMillis());
            }
            if (path.startsWith(QueueRequests.PATH)) {
                return QueueRequests.route(Queues.of(host.plugins()), Request.of(exchange));
            }
            return path.equals(RuntimeReport.PATH)
                    ? Answer.json(host.report())
                    : Answer.text(404, "there is no such endpoint");
        } catch (Refusal e) {
            return Answer.text(e.status(), e.getMessage());
        } catch (IllegalStateException | TroubleException e) {
            return Answer.text(409, e.getMessage());
        } catch (CompletionException e) {
            return Answer.text(409, requireNonNull(e.getCause()).getMessage());
        }
    }

    static boolean admits(InetAddress caller, @Nullable String authorization, Path tokenFile) throws IOException {
        if (caller.isLoopbackAddress()) {
            return true;
        }
        String token = Files.exists(tokenFile) ? Files.readString(tokenFile).strip() : "";
        return authorization != null
                && !token.isEmpty()
                && MessageDigest.isEqual(("Bearer " + token).getBytes(UTF_8), authorization.getBytes(UTF_8));
    }

    private static Answer errors(Host host, HttpExchange exchange, MemberId member) {
        Matcher after = AFTER.matcher(String.valueOf(exchange.getRequestURI().getQuery()));
        return switch (exchange.getRequestMethod()) {
            case "GET" ->
                Answer.json(host.deadLetters(member, after.find() ? Long.parseLong(after.group(1)) : 0, PAGE));
            case "DELETE" -> Answer.json(new Purged(host.purge(member)));
            case "POST" -> Answer.json(host.replay(member).join());
            default -> Answer.text(405, "use GET, POST or DELETE");
        };
    }

    public int port() {
        return server.port();
    }

    @Override
    public void close() {
        server.close();
    }
}
