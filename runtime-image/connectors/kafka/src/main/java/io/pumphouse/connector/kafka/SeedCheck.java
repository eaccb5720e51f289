package io.pumphouse.connector.kafka;

import io.pumphouse.model.option.OptionText;
import io.pumphouse.spi.TroubleException;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes sure that a seed broker is there before a client is built. Kafka's clients hide why they cannot connect, and
 * they take the first bytes of a TLS or HTTP answer for a length and run out of memory allocating it.
 */
final class SeedCheck {
    /** ApiVersions, version 0, which every broker answers before a login. */
    private static final byte[] REQUEST = {0, 0, 0, 10, 0, 18, 0, 0, 0, 0, 0, 1, 0, 0};

    private static final int LONGEST_ANSWER = 1 << 20;
    private static final int TLS_ALERT = 0x1503;

    private SeedCheck() {}

    static void run(ClientSettings settings) throws IOException {
        List<String> seeds = settings.seeds();
        int patience = (int) Math.max(1000, settings.timeout().toMillis() / seeds.size());
        List<String> failures = new ArrayList<>();
        for (String seed : seeds) {
            try {
                greet(seed, settings.usesTls(), patience);
                return;
            } catch (ClosedByInterruptException e) {
                throw e;
            } catch (UnknownHostException e) {
                failures.add(seed + ": the name is unknown");
            } catch (EOFException e) {
                failures.add(seed + ": it closed the connection, and may want TLS");
            } catch (IOException e) {
                failures.add(seed + ": " + e.getMessage());
            }
        }
        throw new IOException("no Kafka broker can be reached (" + String.join("; ", failures)
                + "); check SEED_BROKERS, and that the brokers are up");
    }

    private static void greet(String seed, boolean tls, int patience) throws IOException {
        int port = Integer.parseInt(seed.substring(seed.lastIndexOf(':') + 1));
        try (SocketChannel interruptible = SocketChannel.open()) {
            Socket socket = interruptible.socket();
            socket.connect(new InetSocketAddress(OptionText.host(seed), port), patience);
            if (tls) {
                return;
            }
            socket.setSoTimeout(patience);
            socket.getOutputStream().write(REQUEST);
            DataInputStream answer = new DataInputStream(socket.getInputStream());
            int length = answer.readInt();
            if (length >>> 16 == TLS_ALERT) {
                throw TroubleException.misconfigured(seed + " speaks TLS; set TLS to true, or set TLS_CA");
            }
            if (length < 0 || length > LONGEST_ANSWER) {
                throw new IOException("what answers is not Kafka");
            }
            answer.skipNBytes(length);
        }
    }
}
