package io.pumphouse.app;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The process's one log, on standard error. Every line, a library's too, has the known secrets taken out. */
public final class MaskedLog extends Formatter {
    /** Loggers are held weakly, and would forget their level. */
    private static final Logger OWN = Logger.getLogger("io.pumphouse");

    private final Set<String> secrets = new HashSet<>();
    private volatile SecretMask mask = SecretMask.NONE;
    private final boolean json;
    private volatile @Nullable QualifiedName runtime;

    /** In plain text. */
    public MaskedLog() {
        this(false);
    }

    MaskedLog(boolean json) {
        this.json = json;
    }

    /** In plain text. */
    public static MaskedLog install(String level) {
        return install(level, false);
    }

    /**
     * Replaces whatever logging was set up.
     *
     * @param level {@code debug}, {@code info}, {@code warn} or {@code off}; libraries, whose failures reach the status
     *     anyway, are heard only at {@code debug}
     */
    static MaskedLog install(String level, boolean json) {
        Level own = switch (level.toLowerCase(Locale.ROOT)) {
            case "debug" -> Level.FINE;
            case "warn" -> Level.WARNING;
            case "off" -> Level.OFF;
            default -> Level.INFO;
        };
        MaskedLog log = new MaskedLog(json);
        ConsoleHandler console = new ConsoleHandler();
        console.setLevel(Level.ALL);
        console.setFormatter(log);
        LogManager.getLogManager().reset();
        Logger root = Logger.getLogger("");
        root.addHandler(console);
        root.setLevel(own.equals(Level.FINE) ? own : Level.OFF);
        OWN.setLevel(own);
        // Heard at every level: nothing else tells why the process ended, or why a pump stands still.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            LogRecord death = new LogRecord(Level.SEVERE, thread.getName() + " died");
            death.setThrown(failure);
            console.publish(death);
        });
        return log;
    }

    /** Old secrets stay hidden too: a client that is being closed may still quote one. */
    public synchronized void hide(Stream<String> values) {
        values.forEach(secrets::add);
        mask = new SecretMask(secrets);
    }

    void belongsTo(QualifiedName runtime) {
        this.runtime = runtime;
    }

    public String masked(String text) {
        return mask.apply(text);
    }

    @Override
    public String format(LogRecord record) {
        // Masked before it is encoded, which would spell a secret otherwise.
        String message = masked(String.valueOf(formatMessage(record)));
        String stackTrace = record.getThrown() == null ? null : masked(stackTrace(record.getThrown()));
        if (json) {
            return JsonLine.of(record, masked(Thread.currentThread().getName()), message, stackTrace, runtime)
                    .text();
        }
        return record.getInstant() + " " + record.getLevel() + " " + message + "\n"
                + (stackTrace == null ? "" : stackTrace);
    }

    private static String stackTrace(Throwable thrown) {
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }
}
