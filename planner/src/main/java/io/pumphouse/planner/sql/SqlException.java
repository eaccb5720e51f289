package io.pumphouse.planner.sql;

import static java.util.Objects.requireNonNull;

/** A fault in SQL text. The message gives the cause and the fix, and holds no position and no secret. */
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final int column;

    SqlException(int line, int column, String message) {
        super(message, null, false, false);
        this.line = line;
        this.column = column;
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
