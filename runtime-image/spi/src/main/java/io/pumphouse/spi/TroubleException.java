package io.pumphouse.spi;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.report.Trouble;
import org.jspecify.annotations.Nullable;

/**
 * A failure with a known reason, and a message for the user that names the cause and the fix. Any other exception from a
 * connector counts as an outage: the source or sink is closed, and opened again after a pause.
 */
public final class TroubleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Trouble.Reason reason;

    public TroubleException(Trouble.Reason reason, String message) {
        this(reason, message, null);
    }

    public TroubleException(Trouble.Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public static TroubleException misconfigured(String message) {
        return new TroubleException(Trouble.Reason.MISCONFIGURED, message);
    }

    public Trouble trouble() {
        return new Trouble(reason, requireNonNull(getMessage()));
    }
}
