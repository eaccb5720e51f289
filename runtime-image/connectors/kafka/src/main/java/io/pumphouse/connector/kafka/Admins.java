package io.pumphouse.connector.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.admin.Admin;

/** Admin clients, each shared by all the sources and sinks whose settings for it, login included, are equal. */
final class Admins {
    /** A client has one request in flight to a broker, so commits, which are slow, must not stand before questions. */
    enum Use {
        QUESTIONS,
        COMMITS
    }

    /** Time in a client's queue counts against a question's timeout, so when many pumps start the rest wait outside. */
    private static final int OPEN_QUESTIONS = 8;

    private record Key(Use use, Map<String, Object> config) {}

    /** One client. Each who took it closes it once. */
    final class Shared implements AutoCloseable {
        final Admin admin;
        final Survey survey;
        final Semaphore turns = new Semaphore(OPEN_QUESTIONS, true);
        private final Key key;
        private int users;

        private Shared(Key key, Admin admin) {
            this.key = key;
            this.admin = admin;
            this.survey = new Survey(admin);
        }

        /** Later users get a new client, which reads its key files and resolves the seeds afresh. Those who wait go on. */
        void retire() {
            synchronized (Admins.this) {
                if (open.remove(key, this)) {
                    turns.release(users);
                }
            }
        }

        @Override
        public void close() {
            synchronized (Admins.this) {
                if (--users > 0) {
                    return;
                }
                retire();
            }
            admin.close(Duration.ZERO);
        }
    }

    private final Map<Key, Shared> open = new HashMap<>();

    Shared take(Use use, ClientSettings settings) throws IOException {
        Key key = new Key(use, settings.admin());
        synchronized (this) {
            Shared known = open.get(key);
            if (known != null) {
                known.users++;
                return known;
            }
        }
        // Building one may wait for a name server or a login, which must not hold up the users of other clusters.
        Shared made = new Shared(key, settings.create(() -> Admin.create(key.config())));
        Shared taken;
        synchronized (this) {
            taken = open.computeIfAbsent(key, absent -> made);
            taken.users++;
        }
        if (!taken.equals(made)) {
            made.admin.close(Duration.ZERO);
        }
        return taken;
    }
}
