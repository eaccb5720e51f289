package io.pumphouse.cli.console;

import java.time.Duration;
import java.util.function.Supplier;

/** Says on standard error how far a long command has got: in one live line on a terminal, and otherwise now and then. */
public final class Progress implements AutoCloseable {
    /** The launcher sets it, since Java cannot tell whether standard error is a terminal. */
    private static final String TERMINAL_PROPERTY = "pumphouse.terminal";

    private static final String CLEAR_LINE = "\r\033[K";

    /** A line that wraps could not be cleared. */
    private static final int LONGEST = 79;

    private final Console console;
    private final boolean live;
    private final Duration interval;
    private Duration due;
    private String shown = "";

    public Progress(Console console) {
        this(console, Boolean.getBoolean(TERMINAL_PROPERTY));
    }

    Progress(Console console, boolean live) {
        this.console = console;
        this.live = live;
        interval = Duration.ofSeconds(live ? 1 : 30);
        due = interval;
    }

    /** Asks for the text only when it is due, so that a rate in it covers the time since it last asked. */
    public void update(Duration elapsed, Supplier<String> state) {
        if (elapsed.compareTo(due) < 0) {
            return;
        }
        due = elapsed.plus(interval);
        String text = TerminalText.of(state.get());
        if (live) {
            console.err().print(CLEAR_LINE + text.substring(0, Math.min(text.length(), LONGEST)));
            console.err().flush();
        } else if (!text.equals(shown)) {
            console.tell(text);
        }
        shown = text;
    }

    /** A line that stays. */
    public void tell(String line) {
        close();
        console.tell(line);
    }

    @Override
    public void close() {
        if (live && !shown.isEmpty()) {
            console.err().print(CLEAR_LINE);
            console.err().flush();
            shown = "";
        }
    }
}
