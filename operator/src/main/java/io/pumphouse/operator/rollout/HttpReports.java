package io.pumphouse.operator.rollout;

import com.google.common.net.HostAndPort;
import io.fabric8.kubernetes.api.model.Pod;
import io.pumphouse.model.Json;
import io.pumphouse.model.report.RuntimeReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads a report straight from the pod's address. */
public final class HttpReports implements Reports {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(TIMEOUT)
            .build();

    @Override
    public RuntimeReport fetch(Pod pod, String token) throws IOException, InterruptedException {
        URI address = URI.create(
                "http://" + HostAndPort.fromParts(pod.getStatus().getPodIP(), RuntimeReport.PORT) + RuntimeReport.PATH);
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Authorization", "Bearer " + token)
                .timeout(TIMEOUT)
                .build();
        CompletableFuture<HttpResponse<byte[]>> answer =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try {
            // The request's own limit ends with the headers, and a pod can freeze after them.
            HttpResponse<byte[]> response = answer.get(2 * TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            return switch (response.statusCode()) {
                case HttpURLConnection.HTTP_OK -> Json.read(response.body(), RuntimeReport.class);
                case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN ->
                    throw new UnknownTokenException();
                default -> throw new IOException("HTTP " + response.statusCode());
            };
        } catch (ExecutionException | TimeoutException | UncheckedIOException e) {
            answer.cancel(true);
            throw new IOException(e);
        }
    }
}
