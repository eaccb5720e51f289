package io.pumphouse.connector.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.tls.Tls;
import io.pumphouse.testkit.TestCertificate;
import io.pumphouse.testkit.connector.Lines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocketSinkTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @Test
    void aRoundToAPeerThatHasClosedFails() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
            CompletableFuture<String> peer = serve(server, socket -> "closed at once");
            try (Sink sink = open(server, Map.of())) {
                peer.join();
                assertThatThrownBy(() -> round(sink, "lost"))
                        .hasMessageContaining("127.0.0.1:" + server.getLocalPort());
            }
        }
    }

    @Test
    void aPeerThatOnlyListensGetsEveryRow() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
            CountDownLatch accepted = new CountDownLatch(1);
            CompletableFuture<String> peer = serve(server, socket -> {
                socket.shutdownOutput();
                accepted.countDown();
                return readAll(socket);
            });
            try (Sink sink = open(server, Map.of())) {
                await().until(() -> accepted.getCount() == 0);
                round(sink, "one");
                round(sink, "two");
            }
            assertThat(peer.join()).isEqualTo("one\ntwo\n");
        }
    }

    @Test
    void aPeerThatReadsNothingTimesOut() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
                Sink sink = open(server, Map.of("WRITE_TIMEOUT", "100ms"))) {
            assertThatThrownBy(() -> round(sink, "x".repeat(32 << 20))).hasMessageContaining("WRITE_TIMEOUT");
        }
    }

    @Test
    void aBlockedWriteGivesWayToAnInterrupt() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
                Sink sink = open(server, Map.of("WRITE_TIMEOUT", "0"))) {
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);
            assertThatThrownBy(() -> round(sink, "x".repeat(32 << 20))).isInstanceOf(IOException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void tlsVerifiesBothSides(@TempDir Path directory) throws IOException {
        Map<String, String> trusted = tlsOptions(TestCertificate.create(directory, "127.0.0.1"));
        try (ServerSocket server = tlsServer(trusted)) {
            CompletableFuture<String> peer = serve(server, SocketSinkTest::readAll);
            try (Sink sink = open(server, trusted)) {
                round(sink, "private");
            }
            assertThat(peer.join()).isEqualTo("private\n");
            assertHandshakeFails(server, Map.of("TLS", "true"));
        }
        Map<String, String> otherName = tlsOptions(TestCertificate.create(directory, "127.0.0.2"));
        try (ServerSocket server = tlsServer(otherName)) {
            assertHandshakeFails(server, otherName);
        }
    }

    private static void assertHandshakeFails(ServerSocket server, Map<String, String> options) {
        CompletableFuture<String> peer = serve(server, SocketSinkTest::readAll);
        assertThatThrownBy(() -> open(server, options)).hasMessageContaining("TLS failed");
        assertThatThrownBy(peer::join).hasCauseInstanceOf(UncheckedIOException.class);
    }

    private static Map<String, String> tlsOptions(TestCertificate pem) {
        return Map.of("TLS_CA", pem.certificate(), "TLS_CERT", pem.certificate(), "TLS_KEY", pem.key());
    }

    private static ServerSocket tlsServer(Map<String, String> options) throws IOException {
        SSLServerSocket server = (SSLServerSocket) Tls.of(Options.of(options))
                .orElseThrow()
                .context()
                .getServerSocketFactory()
                .createServerSocket(0, 1, LOOPBACK);
        server.setNeedClientAuth(true);
        return server;
    }

    private interface Peer {
        String talk(Socket socket) throws IOException;
    }

    private static CompletableFuture<String> serve(ServerSocket server, Peer peer) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (Socket socket = server.accept()) {
                        return peer.talk(socket);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
    }

    private static String readAll(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    private static Sink open(ServerSocket server, Map<String, String> more) throws IOException {
        Map<String, String> options = new HashMap<>(more);
        options.put("REMOTE_HOST", "127.0.0.1");
        options.put("REMOTE_PORT", "" + server.getLocalPort());
        Sink sink = new NetConnector()
                .openSink(Lines.sinkContext(MemberId.writer("a", "b"), List.of(Lines.COLUMN), options));
        sink.recover(null);
        return sink;
    }

    private static void round(Sink sink, String line) throws IOException {
        sink.write(Lines.batch(List.of(line), 0), (row, message) -> {});
        sink.prepare(new Marker("s", 1), false);
        sink.commit();
    }
}
