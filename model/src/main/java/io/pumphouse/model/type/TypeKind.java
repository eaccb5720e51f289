package io.pumphouse.model.type;

/** The families of SQL type. Each comment gives the value as a vector holds it. */
public enum TypeKind {
    /** 0 or 1. */
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    /** The digits without the point. */
    DECIMAL,
    /** A double that a float holds exactly. */
    REAL,
    DOUBLE,
    /** UTF-8, padded with blanks to its length in characters. */
    CHAR,
    /** UTF-8. */
    VARCHAR,
    /** Padded with zero bytes to its length. */
    BINARY,
    VARBINARY,
    /** Days since 1970-01-01. */
    DATE,
    /** Microseconds since midnight. */
    TIME,
    /** Microseconds since 1970-01-01T00:00Z, or nanoseconds when the precision is over 6. */
    TIMESTAMP,
    /** Microseconds. In expressions only. */
    INTERVAL,
    /** Months. In expressions only. */
    INTERVAL_MONTHS,
    ARRAY,
    MAP,
    ROW;

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isFloating() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isText() {
        return this == CHAR || this == VARCHAR;
    }

    public boolean isBinary() {
        return this == BINARY || this == VARBINARY;
    }

    public boolean isInterval() {
        return this == INTERVAL || this == INTERVAL_MONTHS;
    }

    public boolean isNested() {
        return this == ARRAY || this == MAP || this == ROW;
    }
}
