package io.pumphouse.importer.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a script into tokens. It also takes what word processors and sqlline leave in scripts. */
final class Lexer {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*+");
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern SYMBOL = Pattern.compile("(?s)<>|!=|<=|>=|\\|\\||=>|.");
    private static final Pattern STRING_START = Pattern.compile("(?i)(?:u&|[xn])?['‘’]");
    private static final Pattern ESCAPE_CLAUSE = Pattern.compile("(?i)\\s++UESCAPE\\s*+'(.)'");

    private final String file;
    private final String text;
    private final Matcher matcher;
    private final Consumer<Command> commands;
    private final boolean countsLines;
    private int at;
    private int line;

    /** A line for sqlline, such as {@code !set force on}. */
    record Command(Place place, String text) {}

    Lexer(Script script, Consumer<Command> commands) {
        this.file = script.file();
        this.text = script.text().replace("\r\n", "\n").replace('\r', '\n');
        this.matcher = WORD.matcher(text);
        this.commands = commands;
        this.countsLines = script.standsAt() == 0;
        this.line = Math.max(1, script.standsAt());
    }

    /** The next token. The last is an empty symbol, which carries the closing comments. */
    Token next() {
        Token.Gap gap = gap();
        Place place = new Place(file, line);
        if (at == text.length()) {
            return new Token(Token.Kind.SYMBOL, "", "", gap, place);
        }
        if ("\"“”".indexOf(text.charAt(at)) >= 0) {
            String name = quoted('"', "“”", place);
            if (name.isEmpty()) {
                throw new ScriptError(place, "a name in double quotes is empty");
            }
            return new Token(Token.Kind.QUOTED_NAME, Token.quote(name), name, gap, place);
        }
        if (sees(STRING_START)) {
            return string(gap, place);
        }
        Token.Kind kind = sees(WORD) ? Token.Kind.WORD : sees(NUMBER) ? Token.Kind.NUMBER : Token.Kind.SYMBOL;
        if (kind == Token.Kind.SYMBOL && !sees(SYMBOL)) {
            throw new IllegalStateException("any character is a symbol");
        }
        String image = take(matcher.end());
        return new Token(kind, image, image, gap, place);
    }

    private Token string(Token.Gap gap, Place place) {
        String prefix = take(matcher.end() - 1);
        String value = quoted('\'', "‘’", place);
        String image = prefix + "'" + value.replace("'", "''") + "'";
        if (prefix.equalsIgnoreCase("u&")) {
            String escape = "\\";
            if (sees(ESCAPE_CLAUSE)) {
                escape = matcher.group(1);
                image += take(matcher.end());
            }
            value = unescape(value, Pattern.quote(escape));
        }
        return new Token(Token.Kind.STRING, image, value, gap, place);
    }

    private static String unescape(String value, String escape) {
        return Pattern.compile(escape + "(?:(\\p{XDigit}{4})|\\+((?:0\\p{XDigit}|10)\\p{XDigit}{4})|(" + escape + "))")
                .matcher(value)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(3) != null
                                ? match.group(3)
                                : Character.toString(
                                        Integer.parseInt(match.group(match.group(1) != null ? 1 : 2), 16))));
    }

    /** Only a typographic quote that opens the text lets one close it. */
    private String quoted(char quote, String typographic, Place start) {
        String closers = text.charAt(at) == quote ? String.valueOf(quote) : quote + typographic;
        StringBuilder value = new StringBuilder();
        for (int i = at + 1; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == quote && i + 1 < text.length() && text.charAt(i + 1) == quote) {
                i++;
            } else if (closers.indexOf(c) >= 0) {
                take(i + 1);
                return value.toString();
            } else if (c == '\n' && quote == '"') {
                break;
            }
            value.append(c);
        }
        throw new ScriptError(start, "the " + quote + " that opens here is never closed");
    }

    private Token.Gap gap() {
        StringBuilder gap = new StringBuilder();
        List<String> comments = new ArrayList<>();
        boolean startsLine = at == 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT) {
                take(at + 1);
                startsLine |= c == '\n';
                gap.append(c == '\n' ? "\n" : c == '\t' ? "    " : " ");
            } else if (text.startsWith("/*", at)) {
                String comment = blockComment();
                gap.append("/*").append(comment).append("*/");
                comment.lines()
                        .map(each -> each.replaceFirst("^ *+\\*++", ""))
                        .filter(each -> !each.isBlank())
                        .forEach(comments::add);
            } else if (text.startsWith("--", at) || text.startsWith("//", at) || (startsLine && c == '#')) {
                String comment = Credentials.hide(restOfLine().substring(c == '#' ? 1 : 2));
                gap.append("--").append(comment);
                comments.add(comment);
            } else if (startsLine && c == '!' && !text.startsWith("!=", at)) {
                String command = restOfLine();
                commands.accept(new Command(new Place(file, line), command));
                comments.add(" " + Credentials.hide(command));
            } else {
                break;
            }
        }
        return new Token.Gap(gap.toString(), List.copyOf(comments));
    }

    private String blockComment() {
        int end = text.indexOf("*/", at + 2);
        if (end < 0) {
            throw new ScriptError(new Place(file, line), "the comment that opens here is never closed");
        }
        String comment = take(end + 2);
        return Credentials.hide(comment.substring(2, comment.length() - 2));
    }

    private String restOfLine() {
        int end = text.indexOf('\n', at);
        return take(end < 0 ? text.length() : end).stripTrailing();
    }

    private boolean sees(Pattern pattern) {
        return matcher.usePattern(pattern).region(at, text.length()).lookingAt();
    }

    private String take(int end) {
        String taken = text.substring(at, end);
        for (; at < end; at++) {
            line += countsLines && text.charAt(at) == '\n' ? 1 : 0;
        }
        return taken;
    }
}
