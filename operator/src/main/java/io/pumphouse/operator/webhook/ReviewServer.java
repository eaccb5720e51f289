package io.pumphouse.operator.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.SSLOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.handler.PlatformHandler;
import java.net.HttpURLConnection;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** The HTTPS port that the API server calls. Under the failure policy Ignore, any status but 200 lets a write through. */
final class ReviewServer implements AutoCloseable {
    /** Two versions of the largest object that etcd stores by default. */
    static final int LARGEST_REQUEST = 4 << 20;

    private static final int IDLE_SECONDS = 120;
    private static final int USUAL_TIMEOUT_SECONDS = 5;

    private final HttpServer server;
    private volatile Credentials credentials;

    /** @param reviews from a request, and the time that there is for it, to the reply */
    ReviewServer(
            Vertx vertx,
            int port,
            Credentials credentials,
            BiFunction<byte[], Duration, CompletableFuture<String>> reviews) {
        this.credentials = credentials;
        Router router = Router.router(vertx);
        router.route().handler((PlatformHandler) this::authenticate);
        router.post()
                .handler(BodyHandler.create(false).setBodyLimit(LARGEST_REQUEST))
                .blockingHandler(
                        call -> Future.fromCompletionStage(reviews.apply(
                                        requireNonNull(call.body().buffer()).getBytes(), patience(call)))
                                .onSuccess(reply -> call.response()
                                        .putHeader("Content-Type", "application/json")
                                        .end(reply))
                                .onFailure(call::fail),
                        false);
        // The default handler logs the failure, whose message may quote an inline password.
        router.route()
                .failureHandler(
                        call -> call.response().setStatusCode(call.statusCode()).end());
        server = await(vertx.createHttpServer(new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(keys(credentials))
                        .setIdleTimeout(IDLE_SECONDS))
                .requestHandler(router)
                .listen(port));
    }

    /** Any pod can reach this port, and could ask in the name of any namespace. */
    private void authenticate(RoutingContext call) {
        if (MessageDigest.isEqual(
                String.valueOf(call.request().path()).getBytes(UTF_8),
                credentials.path().getBytes(UTF_8))) {
            call.next();
        } else {
            call.fail(HttpURLConnection.HTTP_NOT_FOUND);
        }
    }

    /** Most of what the API server says that it will wait. */
    private static Duration patience(RoutingContext call) {
        String timeout = call.request().getParam("timeout", "");
        long seconds = timeout.matches("\\d{1,2}s") ? Long.parseLong(timeout.replace("s", "")) : USUAL_TIMEOUT_SECONDS;
        return Duration.ofMillis(800 * seconds);
    }

    void use(Credentials next) {
        if (!next.equals(credentials)) {
            await(server.updateSSLOptions(new SSLOptions().setKeyCertOptions(keys(next))));
            credentials = next;
        }
    }

    int port() {
        return server.actualPort();
    }

    private static PemKeyCertOptions keys(Credentials credentials) {
        return new PemKeyCertOptions()
                .setCertValue(Buffer.buffer(credentials.certificate()))
                .setKeyValue(Buffer.buffer(credentials.key()));
    }

    private static <T> T await(Future<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }

    @Override
    public void close() {
        await(server.close());
    }
}
