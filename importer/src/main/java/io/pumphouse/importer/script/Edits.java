package io.pumphouse.importer.script;

import io.pumphouse.model.SecretMask;
import java.util.HashMap;
import java.util.Map;

/** Changes to a piece of SQL. All else keeps its layout and comments, moved left to the margin. */
public final class Edits {
    private final Map<Token, Replacement> replacements = new HashMap<>();
    private final SecretMask mask;
    private final String margin;
    private final String indent;

    private record Replacement(int tokens, String text) {}

    /**
     * Starts with no changes.
     *
     * @param indent goes before each line but the first
     * @param mask is applied to comments
     */
    public Edits(Span whole, String indent, SecretMask mask) {
        this.mask = mask;
        this.indent = indent;
        this.margin = " "
                .repeat(whole.tokens().stream()
                        .map(token -> token.gap().text())
                        .filter(gap -> gap.contains("\n"))
                        .mapToInt(gap -> gap.length() - gap.lastIndexOf('\n') - 1)
                        .min()
                        .orElse(0));
    }

    /** It overrides earlier changes within the span, so work from the inside out. */
    public void replace(Span span, String text) {
        if (!span.isEmpty()) {
            replacements.put(span.get(0), new Replacement(span.size(), text));
        }
    }

    /** Leaves only a bracketed part of a span, which stays open to changes, and puts these in its brackets' place. */
    public void unwrap(Span span, Span part, String opening, String closing) {
        int start = span.tokens().indexOf(part.get(0));
        replace(span.sub(0, start + 1), opening);
        replace(span.from(start + part.size() - 1), closing);
    }

    /** Without what lies before the first token. */
    public String text(Span span) {
        StringBuilder text = new StringBuilder();
        boolean wasReplaced = false;
        int index = 0;
        while (index < span.size()) {
            Token token = span.get(index);
            Replacement replacement = replacements.get(token);
            String next = replacement == null ? token.text() : replacement.text();
            String gap = index == 0 ? "" : gap(token);
            if (next.isEmpty() && gap.isBlank()) {
                gap = "";
            } else if (gap.isEmpty() && (wasReplaced || replacement != null) && wouldJoin(text, next)) {
                gap = " ";
            }
            text.append(gap).append(next);
            wasReplaced = replacement != null;
            index += replacement == null ? 1 : replacement.tokens();
        }
        return text.toString();
    }

    private static boolean wouldJoin(CharSequence before, String after) {
        return !before.isEmpty()
                && Character.isJavaIdentifierPart(before.charAt(before.length() - 1))
                && Character.isJavaIdentifierPart(after.charAt(0));
    }

    /** What lies before a token. Blanks at the end of a line go, since YAML cannot show them in a block. */
    public String gap(Token token) {
        String gap = token.gap().comments().isEmpty()
                ? token.gap().text()
                : mask.apply(token.gap().text());
        String[] lines = gap.split("\n", -1);
        for (int i = 0; i < lines.length; i++) {
            if (i > 0) {
                lines[i] = indent
                        + (lines[i].startsWith(margin) ? lines[i].substring(margin.length()) : lines[i].stripLeading());
            }
            if (i < lines.length - 1) {
                lines[i] = lines[i].stripTrailing();
            }
        }
        return String.join("\n", lines);
    }
}
