package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.impl.Token;

/** A fault in SQL text. The message gives the cause and the fix, and holds no position and no secret. */
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_SHOWN = 80;

    private final int line;
    private final int column;

    SqlException(int line, int column, String message) {
        super(message, null, false, false);
        this.line = Math.max(line, 1);
        this.column = Math.max(column, 1);
    }

    static SqlException at(SqlNode node, String message) {
        SqlParserPos position = node.getParserPosition();
        return new SqlException(position.getLineNum(), position.getColumnNum(), message);
    }

    static SqlException at(Token token, String message) {
        return new SqlException(token.beginLine, token.beginColumn, message);
    }

    static SqlException notSupported(SqlNode node, String what) {
        return at(node, notSupported(what));
    }

    static String notSupported(String what) {
        return what + " is not supported";
    }

    /** A user's text at a length that suits a message. */
    static String shortened(String text) {
        return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
    }

    /** From 1, within the SQL text. */
    public int line() {
        return line;
    }

    /** From 1. */
    public int column() {
        return column;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** Such as "line 2, column 15: no column AMONT in orders; did you mean amount?". */
    public String withPosition() {
        return "line " + line + ", column " + column + ": " + getMessage();
    }
}
