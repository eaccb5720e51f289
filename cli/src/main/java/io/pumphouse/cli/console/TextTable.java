package io.pumphouse.cli.console;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Lines up cells in columns, as kubectl does. */
public final class TextTable {
    private static final int GAP = 3;

    private final List<Integer> widths = new ArrayList<>();
    private final List<List<String>> waiting = new ArrayList<>();

    public TextTable add(List<String> cells) {
        List<String> safe = cells.stream().map(TerminalText::of).toList();
        for (int i = 0; i < safe.size(); i++) {
            if (i == widths.size()) {
                widths.add(0);
            }
            widths.set(i, Math.max(widths.get(i), width(safe.get(i))));
        }
        waiting.add(safe);
        return this;
    }

    /** Prints the rows that were added since the last call. Columns only ever widen. */
    public void print(PrintWriter out) {
        for (List<String> cells : waiting) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < cells.size(); i++) {
                line.append(cells.get(i)).append(" ".repeat(widths.get(i) - width(cells.get(i)) + GAP));
            }
            out.println(line.toString().stripTrailing());
        }
        waiting.clear();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
