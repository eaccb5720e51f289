package io.pumphouse.connector.net;

import io.pumphouse.model.option.Options;
import io.pumphouse.spi.tls.Tls;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection that finds out as early as TCP allows that its peer has gone. A write to a closed peer succeeds, so a
 * thread reads, to see the peer's end. Some peers, such as nc with no input, end their side and go on listening; only
 * the reset that answers a write tells the two apart.
 */
final class Connection implements Closeable {
    private static final long LEAST_ANSWER_MILLIS = 100;

    private final String address;
    private final SocketChannel channel;
    private final Socket socket;
    private final long writeTimeoutMillis;
    private final long answerMillis;
    private final CountDownLatch peerEnded = new CountDownLatch(1);
    private volatile @Nullable IOException failure;
    private boolean sentThisRound;
    private boolean listensThisRound;

    private Connection(String address, SocketChannel channel, Socket socket, Options options, long connectMillis) {
        this.address = address;
        this.channel = channel;
        this.socket = socket;
        this.writeTimeoutMillis = options.duration(NetConnector.WRITE_TIMEOUT).toMillis();
        this.answerMillis = LEAST_ANSWER_MILLIS + 2 * connectMillis;
    }

    static Connection open(Options options) throws IOException {
        Optional<Tls> tls = Tls.of(options);
        String host = options.text(NetConnector.REMOTE_HOST).strip();
        int port = (int) options.integer(NetConnector.REMOTE_PORT);
        int timeout = (int) Math.min(
                Integer.MAX_VALUE,
                options.duration(NetConnector.CONNECTION_TIMEOUT).toMillis());
        String address = host + ":" + port;
        // A channel's socket, unlike a plain one, gives way to an interrupt.
        SocketChannel channel = SocketChannel.open();
        try {
            Socket socket = channel.socket();
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            InetSocketAddress resolved = new InetSocketAddress(host, port);
            long start = System.nanoTime();
            socket.connect(resolved, timeout);
            long connectMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            if (tls.isPresent()) {
                socket = secure(socket, tls.get(), host, timeout);
            }
            Connection connection = new Connection(address, channel, socket, options, connectMillis);
            connection.watchPeer();
            return connection;
        } catch (IOException e) {
            channel.close();
            throw new IOException("cannot connect to " + address + ": " + advice(e), e);
        } catch (RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    void send(byte[] bytes, int length) throws IOException {
        throwIfFailed();
        sentThisRound = true;
        int from = 0;
        if (peerEnded.getCount() == 0 && !listensThisRound) {
            write(bytes, 0, ++from);
            await(new CountDownLatch(1));
            listensThisRound = length > from;
        }
        write(bytes, from, length);
    }

    /** Ends a round, and throws if the peer went away during it. */
    void confirm() throws IOException {
        if (sentThisRound) {
            throwIfFailed();
            if (peerEnded.getCount() == 0 && !listensThisRound) {
                throw new IOException(address + " closed the connection");
            }
        }
        sentThisRound = false;
        listensThisRound = false;
    }

    @Override
    public void close() throws IOException {
        // TLS says goodbye with a write, which a stalled peer would block.
        CompletableFuture<Void> alarm = abortAfter(answerMillis);
        try (channel) {
            socket.close();
        } finally {
            alarm.complete(null);
        }
    }

    private static Socket secure(Socket plain, Tls tls, String host, int timeoutMillis) throws IOException {
        SSLSocket socket =
                (SSLSocket) tls.context().getSocketFactory().createSocket(plain, host, plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.setSoTimeout(timeoutMillis);
        socket.startHandshake();
        socket.setSoTimeout(0);
        return socket;
    }

    private static String advice(IOException e) {
        if (e instanceof UnknownHostException) {
            return "the name is unknown; check REMOTE_HOST";
        }
        return e instanceof SSLException
                ? "TLS failed (" + e.getMessage() + "); check TLS_CA, and that the certificate names REMOTE_HOST"
                : e.getMessage() + "; check REMOTE_HOST and REMOTE_PORT, and that something listens there";
    }

    /** Waits a moment too: a proxy with nothing behind it, or a server that rejects our certificate, accepts first. */
    private void watchPeer() throws IOException {
        InputStream input = socket.getInputStream();
        Thread watcher = new Thread(() -> drain(input), "socket-" + address);
        watcher.setDaemon(true);
        watcher.start();
        await(peerEnded);
        throwIfFailed();
    }

    private void drain(InputStream input) {
        try {
            input.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            fail(e);
        }
        peerEnded.countDown();
    }

    private void write(byte[] bytes, int from, int to) throws IOException {
        CompletableFuture<Void> alarm = abortAfter(writeTimeoutMillis == 0 ? Long.MAX_VALUE : writeTimeoutMillis);
        try {
            socket.getOutputStream().write(bytes, from, to - from);
        } catch (IOException e) {
            fail(e);
        } finally {
            alarm.complete(null);
        }
        throwIfFailed();
    }

    /** A blocking write has no time limit of its own. */
    private CompletableFuture<Void> abortAfter(long millis) {
        CompletableFuture<Void> alarm = new CompletableFuture<>();
        var unused = alarm.orTimeout(millis, TimeUnit.MILLISECONDS).exceptionally(timeout -> {
            fail(new IOException("it read nothing within WRITE_TIMEOUT"));
            try {
                channel.close();
            } catch (IOException e) {
                fail(e);
            }
            return null;
        });
        return alarm;
    }

    private void await(CountDownLatch answer) throws IOException {
        try {
            var unused = answer.await(answerMillis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + address);
        }
    }

    private synchronized void fail(IOException cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    private void throwIfFailed() throws IOException {
        IOException cause = failure;
        if (cause != null) {
            throw new IOException(
                    "lost the connection to " + address + ": " + Objects.toString(cause.getMessage(), "it was closed"),
                    cause);
        }
    }
}
