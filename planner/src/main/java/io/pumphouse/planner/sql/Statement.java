package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;
import static org.apache.calcite.sql.parser.impl.SqlParserImplConstants.IDENTIFIER;

import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.planner.api.Spelling;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.impl.ParseException;
import org.apache.calcite.sql.parser.impl.SimpleCharStream;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.sql.parser.impl.SqlParserImplTokenManager;
import org.apache.calcite.sql.parser.impl.Token;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** A pump's SQL as Calcite parsed it, with the variables and types that its tree refers to. */
final class Statement {
    private static final String FORM = "a pump's SQL has the form INSERT INTO target SELECT STREAM ... FROM source";
    /** Reserved words that nobody means as names. */
    private static final Set<String> CLAUSES =
            Set.of("INSERT", "INTO", "SELECT", "STREAM", "AS", "FROM", "WHERE", "AND", "OR", "BY", "HAVING");

    final SqlInsert insert;
    private final String sql;
    private final Rewriter rewriter;
    private final Options variables;

    Statement(String sql, Options variables) {
        this.sql = sql;
        this.variables = variables;
        rewriter = new Rewriter(new Tokens(sql));
        rewriter.run();
        if (rewriter.notBuilt != null) {
            throw rewriter.notBuilt;
        }
        if (!Tokens.is(rewriter.out.get(0), "INSERT")) {
            throw SqlException.at(rewriter.out.get(0), FORM);
        }
        insert = (SqlInsert) parse(rewriter.out);
    }

    private static SqlNode parse(List<Token> tokens) {
        SqlParserImpl parser = new SqlParserImpl(new Replay(tokens));
        parser.setQuotedCasing(Casing.UNCHANGED);
        parser.setUnquotedCasing(Casing.UNCHANGED);
        parser.setIdentifierMaxLength(Limits.CHARACTERS);
        parser.setConformance(SqlConformanceEnum.LENIENT);
        try {
            return parser.SqlStmtEof();
        } catch (ParseException e) {
            throw unexpected(tokens, Math.min(tokens.indexOf(parser.token) + 1, tokens.size() - 1));
        } catch (StackOverflowError e) {
            // Calcite recurses on a few chains that have no brackets, such as a LIKE b LIKE c.
            throw SqlException.at(parser.token, "the chain of operators is too long; split it between pumps");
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
            throw SqlException.at(
                    parser.token, "the expression that ends at " + Tokens.show(parser.token) + " is not valid SQL");
        }
    }

    private static SqlException unexpected(List<Token> tokens, int at) {
        String hint = IntStream.of(at, at + 1, at - 1)
                .filter(i -> i >= 0 && i < tokens.size())
                .mapToObj(tokens::get)
                .filter(token -> token.kind != IDENTIFIER
                        && Tokens.isWord(token)
                        && !CLAUSES.contains(token.image.toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(word -> "; if " + word.image + " is a name, write it in double quotes: \"" + word.image + "\"")
                .orElse(at > 0 ? " after " + Tokens.show(tokens.get(at - 1)) : "");
        return SqlException.at(tokens.get(at), "syntax error at " + Tokens.show(tokens.get(at)) + hint);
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
            return next < tokens.size() ? tokens.get(next++) : new Token();
        }
    }

    SqlType type(SqlNode castType) {
        return rewriter.castTypes.get(
                Integer.parseInt(((SqlDataTypeSpec) castType).getTypeName().getSimple()));
    }

    Expr variable(SqlDynamicParam parameter) {
        Rewriter.Variable variable = rewriter.variables.get(parameter.getIndex());
        List<String> names = variables.values().keySet().stream().sorted().toList();
        int index = Names.find(names, variable.name(), parameter);
        if (index < 0) {
            throw SqlException.at(
                    parameter,
                    "the variable " + variable.name() + " is not set"
                            + Spelling.nearest(variable.name(), names.stream())
                                    .map(name -> "; did you mean " + name + "?")
                                    .orElse("; set it in spec.options"));
        }
        OptionValue value = requireNonNull(variables.values().get(names.get(index)));
        Expr.Literal text = new Expr.Literal(value.value(), SqlType.VARCHAR, value.secret() ? variable.name() : null);
        return Literals.read(text, variable.type(), "the variable " + variable.name(), parameter);
    }

    /** The node as it was typed, on one line. */
    String text(SqlNode node) {
        SqlParserPos position = node.getParserPosition();
        List<String> lines = sql.lines().toList();
        StringBuilder text = new StringBuilder();
        for (int number = Math.max(position.getLineNum(), 1); number <= position.getEndLineNum(); number++) {
            String line = lines.get(number - 1);
            int from = number == position.getLineNum() ? position.getColumnNum() - 1 : 0;
            int to = number == position.getEndLineNum() ? position.getEndColumnNum() : line.length();
            text.append(line.substring(from, to).strip()).append(' ');
        }
        return SqlException.shortened(text.toString().strip());
    }
}
