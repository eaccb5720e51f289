package io.pumphouse.importer.script;

import java.util.List;

/** Reads a span from the front. */
public final class Cursor {
    private final Span span;
    private int at;

    public Cursor(Span span) {
        this.span = span;
    }

    public boolean atEnd() {
        return at >= span.size();
    }

    public boolean sees(String... keywords) {
        return span.is(at, keywords);
    }

    public boolean sees(Token.Kind kind) {
        return span.isKind(at, kind);
    }

    public boolean accept(String... keywords) {
        boolean found = sees(keywords);
        at += found ? keywords.length : 0;
        return found;
    }

    public void expect(String keyword) {
        if (!accept(keyword)) {
            throw expected(keyword);
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw expected("a semicolon");
        }
    }

    /** The parts of a name such as {@code a.b}. */
    public List<Token> name(String what) {
        if (!span.isName(at)) {
            throw expected(what);
        }
        return take(span.afterName(at) - at).nameParts();
    }

    /** Strings that follow each other are one. */
    public String string(String what) {
        if (!sees(Token.Kind.STRING)) {
            throw expected(what + " in single quotes");
        }
        StringBuilder value = new StringBuilder();
        while (sees(Token.Kind.STRING)) {
            value.append(span.get(at++).value());
        }
        return value.toString();
    }

    /** What is inside the brackets that come next. */
    public Span brackets(String what) {
        if (!sees("(")) {
            throw expected(what + " in brackets");
        }
        return take(span.after(at) - at).inside(0);
    }

    public Span take(int count) {
        Span taken = span.sub(at, at + count);
        at += taken.size();
        return taken;
    }

    /** What is left, which stays unread. */
    public Span rest() {
        return span.from(at);
    }

    public Place place() {
        return rest().place();
    }

    /** It does not say what was found, which after a stray quote could be a password. */
    public ScriptError expected(String what) {
        return new ScriptError(place(), "expected " + what + (atEnd() ? " before the end of the statement" : " here"));
    }
}
