package io.pumphouse.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;

/** A loopback port that leads to the endpoints of a member's runtime. */
public record Tunnel(int port, MemberId member, Closeable forward) implements Closeable {
    public String url(String path) {
        return "http://" + InetAddress.getLoopbackAddress().getHostName() + ":" + port + path;
    }

    /** Makes a request with no body, and reads its answer as JSON. */
    public <T> T call(String method, String path, Duration limit, Class<T> answer) throws IOException {
        URI uri = URI.create(url(path));
        HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
        try {
            connection.setRequestMethod(method);
            connection.setConnectTimeout((int) limit.toMillis());
            connection.setReadTimeout((int) limit.toMillis());
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                InputStream refusal =
                        Objects.requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream());
                throw new CommandFailure("the runtime refused: " + new String(refusal.readNBytes(2000), UTF_8).strip()
                        + (connection.getResponseCode() == HttpURLConnection.HTTP_NOT_FOUND
                                ? "; its pod may be of an older version"
                                : ""));
            }
            return Json.read(connection.getInputStream().readAllBytes(), answer);
        } catch (IOException e) {
            throw new IOException(
                    "the runtime's pod did not answer (" + e.getMessage() + "); check that it is ready", e);
        }
    }

    @Override
    public void close() throws IOException {
        forward.close();
    }
}
