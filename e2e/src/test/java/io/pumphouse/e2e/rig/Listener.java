package io.pumphouse.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP server on the node that keeps the lines that it is sent. */
public final class Listener implements AutoCloseable {
    private final ServerSocket server;
    private final AtomicInteger connections = new AtomicInteger();
    private final ConcurrentLinkedQueue<String> lines = new ConcurrentLinkedQueue<>();

    /** Port 0 takes a free one. */
    public Listener(int port) throws IOException {
        server = new ServerSocket(port, 8, InetAddress.getAllByName(Rig.NODE)[0]);
        Thread thread = new Thread(this::serve, "listener");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket peer = server.accept()) {
                connections.incrementAndGet();
                BufferedReader reader = new BufferedReader(new InputStreamReader(peer.getInputStream(), UTF_8));
                // A killed writer may leave half a line.
                reader.lines().filter(line -> line.endsWith("}")).forEach(lines::add);
            } catch (IOException | UncheckedIOException reset) {
                // The next writer connects anew.
            }
        }
    }

    public int port() {
        return server.getLocalPort();
    }

    public int connections() {
        return connections.get();
    }

    public List<String> lines() {
        return List.copyOf(lines);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
