package io.pumphouse.planner.sql;

import static io.pumphouse.planner.sql.Tokens.is;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.DQID;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.EOF;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.QUOTED_IDENTIFIER;

import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.impl.SimpleCharStream;
import org.apache.calcite.sql.parser.impl.SqlParserImplTokenManager;
import org.apache.calcite.sql.parser.impl.Token;
import org.apache.calcite.sql.parser.impl.TokenMgrError;

/** SQL text as Calcite's lexer splits it, read from the front. */
final class Tokens {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][^'\"]*");

    private final SimpleCharStream characters;
    private final SqlParserImplTokenManager lexer;
    private final List<Token> ahead = new ArrayList<>();
    private int count;
    private int sinceBlank;
    private Token last = new Token();

    Tokens(String text) {
        if (text.length() > Limits.CHARACTERS) {
            throw new SqlException(1, 1, "the SQL is over " + Limits.CHARACTERS + " characters long; shorten it");
        }
        // The lexer ends a line comment only at a line break.
        characters = new OneColumnTabs(new StringReader(text + "\n"), text.length() + 2);
        lexer = new SqlParserImplTokenManager(characters, DQID);
    }

    private static final class OneColumnTabs extends SimpleCharStream {
        OneColumnTabs(Reader reader, int bufferSize) {
            super(reader, 1, 1, bufferSize);
            setTabSize(1);
        }
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int skipped) {
        while (ahead.size() <= skipped) {
            ahead.add(read());
        }
        return ahead.get(skipped);
    }

    Token next() {
        peek();
        return ahead.remove(0);
    }

    boolean atEnd() {
        return peek().kind == EOF;
    }

    boolean accept(String image) {
        boolean found = is(peek(), image);
        if (found) {
            next();
        }
        return found;
    }

    Token expect(String image) {
        if (!is(peek(), image)) {
            throw expected(image);
        }
        return next();
    }

    /** Any word, reserved or not, or a quoted name. */
    String name(String what) {
        if (!isName(peek())) {
            throw expected(what);
        }
        return nameOf(next());
    }

    static String nameOf(Token token) {
        String name = token.kind == QUOTED_IDENTIFIER
                ? token.image.substring(1, token.image.length() - 1).replace("\"\"", "\"")
                : token.image;
        if (name.length() > Limits.NAME_LENGTH) {
            throw SqlException.at(token, "a name may have at most " + Limits.NAME_LENGTH + " characters");
        }
        return name;
    }

    SqlException expected(String what) {
        return SqlException.at(peek(), "expected " + what + " but found " + show(peek()));
    }

    static boolean is(Token token, String image) {
        return image.equalsIgnoreCase(token.image);
    }

    static String upper(Token token) {
        return token.image.toUpperCase(Locale.ROOT);
    }

    /** A new token at the position of another. */
    static Token made(int kind, String image, Token where) {
        Token token = new Token();
        token.kind = kind;
        token.image = image;
        token.beginLine = where.beginLine;
        token.beginColumn = where.beginColumn;
        token.endLine = where.endLine;
        token.endColumn = where.endColumn;
        return token;
    }

    static boolean isWord(Token token) {
        return WORD.matcher(token.image).matches();
    }

    static boolean isName(Token token) {
        return token.kind == QUOTED_IDENTIFIER || isWord(token);
    }

    static boolean touch(Token first, Token second) {
        return first.endLine == second.beginLine && first.endColumn + 1 == second.beginColumn;
    }

    static String show(Token token) {
        return token.kind == EOF ? "the end of the text" : SqlException.shortened(token.image);
    }

    private Token read() {
        if (count > 0 && last.kind == EOF) {
            return last;
        }
        Token token;
        try {
            token = lexer.getNextToken();
        } catch (TokenMgrError e) {
            throw new SqlException(
                    characters.getBeginLine(),
                    characters.getBeginColumn(),
                    "an unclosed comment, or a character that SQL does not use; names take \"double\" quotes and text 'single' ones");
        }
        sinceBlank = touch(last, token) && !is(token, ",") ? sinceBlank + 1 : 0;
        if (++count > Limits.TOKENS) {
            throw SqlException.at(token, "the SQL has over " + Limits.TOKENS + " words and symbols; shorten it");
        }
        if (sinceBlank > Limits.TOKENS_WITHOUT_A_BLANK) {
            throw SqlException.at(
                    token,
                    "over " + Limits.TOKENS_WITHOUT_A_BLANK + " words and symbols in a row have no blank between them");
        }
        last = token;
        return token;
    }
}
