package io.pumphouse.cli.tap;

import io.pumphouse.cli.cluster.Tunnel;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.Interruption;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.model.report.TapPage;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Polls one tap, and prints what it holds. */
public final class TapReader {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(15);

    private final Tunnel tunnel;
    private final TapTarget target;
    private final RowPrinter printer;
    private final Console console;
    private final String path;
    private final Set<String> told = new HashSet<>();
    private long shown;
    private long dropped;
    private boolean opened;

    public TapReader(Tunnel tunnel, TapTarget target, RowPrinter printer, Console console) {
        this.tunnel = tunnel;
        this.target = target;
        this.printer = printer;
        this.console = console;
        path = TapPage.PATH + label() + "?tap=" + UUID.randomUUID();
    }

    /** Until the limit, the end of the time, Ctrl-C, or the closing of standard output. */
    public void follow(long limit, @Nullable Duration time, Interruption interruption) throws IOException {
        long began = System.nanoTime();
        try {
            do {
                print(tunnel.call("GET", path, ANSWER_LIMIT, TapPage.class), limit);
            } while (shown < limit
                    && !console.out().checkError()
                    && (time == null
                            || Duration.ofNanos(System.nanoTime() - began).compareTo(time) < 0)
                    && !interruption.await(PAUSE));
            tunnel.call("DELETE", path, ANSWER_LIMIT, Boolean.class);
        } finally {
            if (opened) {
                console.tell(Console.count(shown, "row") + " shown"
                        + (dropped == 0 ? "" : String.format(Locale.ROOT, ", %,d left out", dropped)));
            }
        }
    }

    private void print(TapPage page, long limit) {
        if (page.fresh()) {
            console.tell(
                    opened
                            ? "warning: the tap was not read for a while, and rows of that time are left out uncounted"
                            : "Tapping " + label() + "; Ctrl-C ends it.");
            opened = true;
        }
        page.notes().stream().filter(told::add).forEach(note -> console.tell("note: " + note));
        for (TapPage.Rows run : page.runs()) {
            List<TapPage.Row> rows =
                    run.rows().subList(0, (int) Math.min(run.rows().size(), limit - shown));
            printer.print(run.columns(), rows);
            shown += rows.size();
        }
        // What was dropped came after the page's rows.
        if (page.dropped() > 0 && shown < limit) {
            dropped += page.dropped();
            console.tell("... " + Console.count(page.dropped(), "row") + " left out");
        }
    }

    private String label() {
        return target.kind().name().toLowerCase(Locale.ROOT) + "/" + target.name();
    }
}
