package io.pumphouse.local.work;

import io.pumphouse.model.SecretMask;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;

/** Words for an exception. */
public final class Troubles {
    private static final int LONGEST = 600;

    private Troubles() {}

    /** Its own trouble if it has one, otherwise its messages under this reason. Secrets are taken out. */
    public static Trouble of(Throwable failure, Trouble.Reason otherwise, SecretMask mask) {
        Trouble trouble =
                failure instanceof TroubleException known ? known.trouble() : new Trouble(otherwise, messages(failure));
        return new Trouble(trouble.reason(), shorten(mask.apply(trouble.message())));
    }

    public static String shorten(String text) {
        return text.length() <= LONGEST ? text : text.substring(0, text.offsetByCodePoints(LONGEST, -1)) + "...";
    }

    private static String messages(Throwable failure) {
        StringBuilder text = new StringBuilder();
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < 5; depth++, cause = cause.getCause()) {
            String message = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
            if (text.indexOf(message) < 0) {
                text.append(text.isEmpty() ? "" : ": ").append(message);
            }
        }
        return text.toString();
    }
}
