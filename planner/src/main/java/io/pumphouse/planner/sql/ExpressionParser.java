package io.pumphouse.planner.sql;

import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.impl.ParseException;
import org.apache.calcite.sql.parser.impl.SimpleCharStream;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.sql.parser.impl.SqlParserImplTokenManager;
import org.apache.calcite.sql.parser.impl.Token;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Calcite's parser, for the expressions and windows among tokens that {@link QueryParser} otherwise reads itself. */
final class ExpressionParser extends SqlParserImpl {
    /** Reserved words that nobody means as names. */
    private static final Set<String> CLAUSES =
            Set.of("INSERT", "INTO", "SELECT", "STREAM", "AS", "FROM", "WHERE", "AND", "OR", "BY", "HAVING");

    private interface Production<T> {
        T parse() throws ParseException;
    }

    private final List<Token> tokens;

    ExpressionParser(List<Token> tokens) {
        super(new Replay(tokens));
        this.tokens = tokens;
        setQuotedCasing(Casing.UNCHANGED);
        setUnquotedCasing(Casing.UNCHANGED);
        setIdentifierMaxLength(Limits.CHARACTERS);
        setConformance(SqlConformanceEnum.LENIENT);
    }

    SqlNode expression() {
        return parse(() -> Expression(ExprContext.ACCEPT_SUB_QUERY));
    }

    /** An expression or a star. */
    SqlNode selectItem() {
        return parse(this::SelectExpression);
    }

    SqlWindow window() {
        return parse(this::WindowSpecification);
    }

    /** A fault at the next token. */
    SqlException unexpected() {
        int at = next();
        String hint = otherDialect().orElseGet(() -> quoteHint(at));
        return SqlException.at(tokens.get(at), "syntax error at " + Tokens.show(tokens.get(at)) + hint);
    }

    /** The fix, if what stands around the next token is another dialect's. */
    Optional<String> otherDialect() {
        return OtherDialects.hint(tokens, next());
    }

    private int next() {
        return Math.min(tokens.indexOf(token) + 1, tokens.size() - 1);
    }

    private String quoteHint(int at) {
        return IntStream.of(at, at + 1, at - 1)
                .filter(i -> i >= 0 && i < tokens.size())
                .mapToObj(tokens::get)
                .filter(word -> word.kind != IDENTIFIER && Tokens.isWord(word) && !CLAUSES.contains(Tokens.upper(word)))
                .filter(word -> !getMetadata().isNonReservedKeyword(Tokens.upper(word)))
                .findFirst()
                .map(word -> "; if " + word.image + " is a name, write it in double quotes: \"" + word.image + "\"")
                .orElse(at > 0 ? " after " + Tokens.show(tokens.get(at - 1)) : "");
    }

    private <T> T parse(Production<T> production) {
        try {
            return production.parse();
        } catch (ParseException e) {
            throw unexpected();
        } catch (StackOverflowError e) {
            // Calcite recurses on a few chains that have no brackets, such as a LIKE b LIKE c.
            throw SqlException.at(token, "the chain of operators is too long; split it between pumps");
        } catch (CalciteContextException e) {
            throw new SqlException(
                    e.getPosLine(),
                    e.getPosColumn(),
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
        } catch (CalciteException
                | IllegalArgumentException
                | IllegalStateException
                | ArithmeticException
                | AssertionError e) {
            // Calcite finds some faults, such as BETWEEN without AND, only while it builds the tree.
            throw SqlException.at(token, "the expression that ends at " + Tokens.show(token) + " is not valid SQL");
        }
    }

    private static final class Replay extends SqlParserImplTokenManager {
        private final List<Token> tokens;
        private int next;

        Replay(List<Token> tokens) {
            super(new SimpleCharStream(new StringReader(""), 1, 1, 1));
            this.tokens = tokens;
        }

        @Override
        public Token getNextToken() {
            // The parser links each token to the next, so one beyond the end must be a new one.
            return next < tokens.size() ? tokens.get(next++) : Tokens.made(EOF, "", tokens.get(next - 1));
        }
    }
}
