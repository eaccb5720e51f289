package io.pumphouse.planner.sql;

import static io.pumphouse.planner.sql.Tokens.is;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.COMMA;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.CONTAINS;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.HOOK;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.IDENTIFIER;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.LPAREN;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.PRECEDING;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.QUOTED_IDENTIFIER;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.QUOTED_STRING;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.RPAREN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.parser.impl.Token;

/** Spells the expressions that Calcite's grammar lacks in terms of what it has, for {@link Extensions} to read. */
final class Respelling {
    private static final Set<String> PREDICATES =
            Set.of("CONTAINS", "OVERLAPS", "EQUALS", "PRECEDES", "SUCCEEDS", "LEADS", "LAGS");

    private static final Set<String> ROUNDINGS = Set.of("FLOOR", "CEIL", "CEILING", "STEP");

    /** An open bracket or CASE, and the word before it. */
    private static final class Frame {
        final String function;
        final int start;
        final List<Token> afterBracket = new ArrayList<>();
        boolean inSession;

        Frame(String function, int start) {
            this.function = function;
            this.start = start;
        }
    }

    private final List<Token> in;
    private final List<Token> out = new ArrayList<>();
    private final Deque<Frame> outer = new ArrayDeque<>();
    private Frame frame = new Frame("", 0);
    private int next;

    private Respelling(List<Token> in) {
        this.in = in;
    }

    static List<Token> of(List<Token> tokens) {
        Respelling respelling = new Respelling(tokens);
        while (respelling.next < tokens.size()) {
            respelling.step();
        }
        return respelling.out;
    }

    private void step() {
        Token token = in.get(next);
        if (!(insideCall(token) || session(token) || periodPredicate(token) || nullTreatment())) {
            next++;
            plain(token);
        }
    }

    private void plain(Token token) {
        if (is(token, "(") || (is(token, "CASE") && token.kind != IDENTIFIER)) {
            outer.push(frame);
            boolean call = is(token, "(") && !out.isEmpty();
            frame = new Frame(Tokens.upper(call ? out.get(out.size() - 1) : token), out.size() - 1);
            out.add(token);
        } else if (!outer.isEmpty()
                && (is(token, ")") || (is(token, "END") && token.kind != IDENTIFIER && in("CASE")))) {
            close(token);
        } else if (isPlainName(token)) {
            out.add(Tokens.made(IDENTIFIER, token.image, token));
        } else {
            out.add(token);
        }
    }

    /** Calcite gives these words a meaning that the dialect does not. */
    private boolean isPlainName(Token token) {
        return is(token, "WITHIN")
                ? !ahead(0, "GROUP")
                : Stream.of("HOP", "TUMBLE", "SESSION").anyMatch(word -> is(token, word));
    }

    private void close(Token bracket) {
        if (in("STAGGER") && out.size() > 2 && is(out.get(frame.start - Math.min(frame.start, 1)), "BY")) {
            out.add(Tokens.made(PRECEDING, "PRECEDING", bracket));
        }
        out.add(bracket);
        if (in("NTH_VALUE") && !accept("FROM", "FIRST") && accept("FROM", "LAST")) {
            wrap(Extensions.FROM_LAST);
            out.add(Tokens.made(RPAREN, ")", bracket));
        }
        out.addAll(frame.afterBracket);
        frame = outer.pop();
    }

    private boolean insideCall(Token token) {
        if (in("STEP") && accept("BY")) {
            comma(token);
        } else if (ROUNDINGS.contains(frame.function) && accept("AT", "TIME", "ZONE")) {
            wrap(Extensions.AT_TIME_ZONE);
            out.add(Tokens.made(RPAREN, ")", token));
            comma(token);
            frame = new Frame(Extensions.AT_TIME_ZONE, frame.start);
        } else if (in("POSITION") && (accept("IN") || accept("FROM"))) {
            rename("POSITION", token);
        } else if (in("SUBSTRING") && !ahead(1, "TO") && accept("SIMILAR")) {
            rename(Extensions.SUBSTRING_SIMILAR, token);
        } else if (in("SUBSTRING") && accept(",")) {
            rename("SUBSTRING", token);
        } else if (in("SUBSTRING") && is(out.get(frame.start), Extensions.SUBSTRING_SIMILAR) && accept("ESCAPE")) {
            comma(token);
        } else {
            return false;
        }
        return true;
    }

    /** IGNORE NULLS may also stand inside the call's brackets, or after them in brackets of its own. */
    private boolean nullTreatment() {
        for (String word : List.of("IGNORE", "RESPECT")) {
            if (accept("(", word, "NULLS", ")")) {
                out.addAll(in.subList(next - 3, next - 1));
                return true;
            }
            if (ahead(2, ")") && !out.isEmpty() && frame.function.matches("\\w+_VALUE|LAG") && accept(word, "NULLS")) {
                frame.afterBracket.addAll(in.subList(next - 2, next));
                return true;
            }
        }
        return false;
    }

    /** Each clause of a session becomes a name in the list of keys, before its value. */
    private boolean session(Token token) {
        boolean startsKey = next > 0 && (is(in.get(next - 1), "BY") || is(in.get(next - 1), ","));
        if (startsKey && accept("SESSION", "ON")) {
            frame.inSession = true;
            marker(Extensions.SESSION_ON, token);
            comma(token);
            return true;
        }
        for (String clause : List.of(Extensions.START_WHEN, Extensions.END_WHEN, Extensions.TIMEOUT_AFTER)) {
            if (frame.inSession && accept(clause.split(" "))) {
                comma(token);
                marker(clause, token);
                comma(token);
                return true;
            }
        }
        return false;
    }

    /** {@code a LEADS b} becomes {@code a CONTAINS "LEADS " CONTAINS b}. */
    private boolean periodPredicate(Token token) {
        int words = is(token, "STRICTLY") || is(token, "IMMEDIATELY") ? 2 : 1;
        if (next == 0 || next + words >= in.size() || !PREDICATES.contains(Tokens.upper(in.get(next + words - 1)))) {
            return false;
        }
        if (!endsValue(in.get(next - 1)) || !startsValue(in.get(next + words))) {
            return false;
        }
        String name = in.subList(next, next + words).stream().map(Tokens::upper).collect(Collectors.joining(" "));
        next += words;
        out.add(Tokens.made(CONTAINS, token.image, token));
        marker(name + Extensions.PREDICATE, token);
        out.add(Tokens.made(CONTAINS, token.image, token));
        return true;
    }

    private static boolean endsValue(Token token) {
        return isOperand(token) || is(token, ")");
    }

    private static boolean startsValue(Token token) {
        return isOperand(token)
                || Stream.of("(", "PERIOD", "TIMESTAMP", "DATE", "TIME", "CAST", "FLOOR", "CEIL")
                        .anyMatch(word -> is(token, word));
    }

    private static boolean isOperand(Token token) {
        return token.kind == IDENTIFIER
                || token.kind == QUOTED_IDENTIFIER
                || token.kind == QUOTED_STRING
                || token.kind == HOOK;
    }

    /** Opens a call around the one that is open. */
    private void wrap(String function) {
        Token first = out.get(frame.start);
        out.addAll(frame.start, List.of(Tokens.made(IDENTIFIER, function, first), Tokens.made(LPAREN, "(", first)));
    }

    private void rename(String function, Token separator) {
        out.set(frame.start, Tokens.made(IDENTIFIER, function, out.get(frame.start)));
        comma(separator);
    }

    private void marker(String name, Token where) {
        out.add(Tokens.made(IDENTIFIER, name, where));
    }

    private void comma(Token where) {
        out.add(Tokens.made(COMMA, ",", where));
    }

    private boolean in(String function) {
        return frame.function.equals(function);
    }

    private boolean accept(String... images) {
        boolean found = IntStream.range(0, images.length).allMatch(i -> ahead(i, images[i]));
        next += found ? images.length : 0;
        return found;
    }

    private boolean ahead(int skipped, String image) {
        return next + skipped < in.size() && is(in.get(next + skipped), image);
    }
}
