package io.pumphouse.cli.errors;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.model.Json;
import io.pumphouse.model.report.DeadLetter;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The forms in which dead letters are printed. */
public enum Listing {
    /** For people. A long record is cut. */
    TEXT {
        @Override
        void print(DeadLetter letter, PrintWriter out) {
            Instant time =
                    Instant.EPOCH.plus(letter.timeMicros(), ChronoUnit.MICROS).truncatedTo(ChronoUnit.SECONDS);
            String cause = letter.cause().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            int shown = Math.min(letter.raw().length, LONGEST_RAW);
            out.println(TerminalText.of("#" + letter.id() + "  " + time + "  " + cause + "  " + letter.origin()));
            out.println("  " + TerminalText.of(letter.message()));
            out.println("  > " + TerminalText.of(Arrays.copyOf(letter.raw(), shown))
                    + (shown < letter.raw().length
                            ? "... (" + Console.count(letter.raw().length, "byte") + " in all)"
                            : ""));
        }
    },
    /** An object a line, with the whole record in base64. */
    JSON {
        @Override
        void print(DeadLetter letter, PrintWriter out) {
            out.println(TerminalText.of(new String(Json.write(letter), UTF_8)));
        }
    };

    private static final int LONGEST_RAW = 1000;

    abstract void print(DeadLetter letter, PrintWriter out);

    /** Prints the oldest letters, a page at a time. */
    public void print(Letterbox letters, long limit, Console console) throws IOException {
        long printed = 0;
        List<DeadLetter> page = letters.page(0);
        if (page.isEmpty()) {
            console.tell("There are no dead letters.");
        }
        while (!page.isEmpty() && !console.out().checkError()) {
            for (DeadLetter letter : page) {
                if (printed++ == limit) {
                    console.tell("There are more; --limit 0 lists all.");
                    return;
                }
                print(letter, console.out());
            }
            page = letters.page(page.get(page.size() - 1).id());
        }
    }
}
