package io.pumphouse.importer.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A run of a statement's tokens, which knows which brackets belong together. CASE and END count as brackets. Places
 * are counted from the start of the span, and searches skip what is in brackets.
 */
public final class Span {
    private final List<Token> tokens;
    private final int[] closers;
    private final int from;
    private final int to;

    private Span(List<Token> tokens, int[] closers, int from, int to) {
        this.tokens = tokens;
        this.closers = closers;
        this.from = from;
        this.to = to;
    }

    /** A whole statement. Spare closing brackets at its end are a common slip, and are left off. */
    public static Span of(List<Token> tokens) {
        int[] closers = IntStream.range(0, tokens.size()).toArray();
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.isName() && token.value().length() > Limits.NAME_LENGTH) {
                throw new ScriptError(token.place(), "a name is over " + Limits.NAME_LENGTH + " characters long");
            }
            switch (token.keyword()) {
                case "(", "CASE" -> open.push(i);
                case "END" -> {
                    if (isInCase(tokens, open)) {
                        closers[open.pop()] = i;
                    }
                }
                case ")" -> {
                    while (isInCase(tokens, open)) {
                        open.pop();
                    }
                    if (open.isEmpty()) {
                        return withoutSpareBrackets(tokens, closers, i);
                    }
                    closers[open.pop()] = i;
                }
                default -> {}
            }
            if (open.size() > Limits.NESTING) {
                throw new ScriptError(token.place(), "brackets are nested over " + Limits.NESTING + " deep");
            }
        }
        for (int opener : open) {
            if (tokens.get(opener).keyword().equals("(")) {
                throw new ScriptError(tokens.get(opener).place(), "the ( here is never closed");
            }
        }
        return new Span(tokens, closers, 0, tokens.size());
    }

    private static boolean isInCase(List<Token> tokens, Deque<Integer> open) {
        return !open.isEmpty() && tokens.get(open.element()).keyword().equals("CASE");
    }

    private static Span withoutSpareBrackets(List<Token> tokens, int[] closers, int first) {
        if (!tokens.subList(first, tokens.size()).stream()
                .allMatch(token -> token.keyword().equals(")"))) {
            throw new ScriptError(tokens.get(first).place(), "the ) here closes nothing");
        }
        return new Span(tokens, closers, 0, first);
    }

    public int size() {
        return to - from;
    }

    public boolean isEmpty() {
        return to == from;
    }

    public Token get(int index) {
        return tokens().get(index);
    }

    public List<Token> tokens() {
        return tokens.subList(from, to);
    }

    /** Of the first token, or of the nearest if the span is empty. */
    public Place place() {
        return tokens.get(Math.min(from, tokens.size() - 1)).place();
    }

    /** Empty outside the span. */
    public String keyword(int index) {
        return index >= 0 && index < size() ? get(index).keyword() : "";
    }

    /** Whether these keywords stand here, one after another. */
    public boolean is(int index, String... keywords) {
        return IntStream.range(0, keywords.length)
                .allMatch(i -> keyword(index + i).equals(keywords[i]));
    }

    public boolean isName(int index) {
        return index >= 0 && index < size() && get(index).isName();
    }

    public boolean isKind(int index, Token.Kind kind) {
        return index >= 0 && index < size() && get(index).kind() == kind;
    }

    /** The place after this token, or after the bracket that closes it. */
    public int after(int index) {
        return index >= size() ? size() : Math.min(closers[from + index] + 1, to) - from;
    }

    /** The place after a name such as {@code a.b.c}. */
    public int afterName(int index) {
        int end = index + 1;
        while (is(end, ".") && isName(end + 1)) {
            end += 2;
        }
        return Math.min(end, size());
    }

    /** The parts of a span that is a name such as {@code a.b.c}. */
    public List<Token> nameParts() {
        return tokens().stream().filter(Token::isName).toList();
    }

    /** What is between the bracket here and the one that closes it. */
    public Span inside(int index) {
        return sub(index + 1, after(index) - 1);
    }

    public Span sub(int start, int end) {
        int first = Math.min(from + start, to);
        return new Span(tokens, closers, first, Math.max(first, Math.min(from + end, to)));
    }

    public Span from(int start) {
        return sub(start, size());
    }

    /** The first place that passes the test, or {@link #size}. */
    public int find(int start, IntPredicate test) {
        int index = start;
        while (index < size() && !test.test(index)) {
            index = after(index);
        }
        return Math.min(index, size());
    }

    public int find(String... keywords) {
        return find(0, index -> is(index, keywords));
    }

    /** The parts between these keywords, without any that is empty. */
    public List<Span> split(String... separators) {
        List<String> keywords = List.of(separators);
        List<Span> parts = new ArrayList<>();
        int start = 0;
        while (start < size()) {
            int end = find(start, index -> keywords.contains(keyword(index)));
            if (end > start) {
                parts.add(sub(start, end));
            }
            start = end + 1;
        }
        return parts;
    }

    /** Those before each of its tokens. */
    public List<String> comments() {
        return tokens().stream()
                .flatMap(token -> token.gap().comments().stream())
                .toList();
    }

    /** On one line, without comments. */
    public String compact() {
        StringBuilder text = new StringBuilder();
        for (Token token : tokens()) {
            text.append(text.isEmpty() || token.gap().text().isEmpty() ? "" : " ")
                    .append(token.text());
        }
        return text.toString();
    }
}
