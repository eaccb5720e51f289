package io.pumphouse.spi;

import static java.util.Objects.requireNonNull;

/** A value makes its row a bad row. The message names the cause. It has no stack trace: bad rows can be many. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadValueException(String message) {
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
