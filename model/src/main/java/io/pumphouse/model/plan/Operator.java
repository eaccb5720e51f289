package io.pumphouse.model.plan;

/**
 * The operators of {@link Expr.Call}. A NULL operand gives NULL unless noted. A result that does not fit the call's type
 * fails the row, and extra fraction digits round half up.
 */
public enum Operator {
    /** Two or more operands, three-valued, evaluated left to right and only as far as needed. */
    AND,
    OR,
    NOT,
    IS_NULL,
    /** False for NULL. */
    IS_TRUE,
    /**
     * The operands of a comparison are scalars of one type, save that lengths may differ, and so may the precisions and
     * scales of integers and DECIMALs. Trailing blanks do not count when either is a CHAR.
     */
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    IS_DISTINCT_FROM,
    /** A value, then the candidates, each comparable with it. */
    IN,
    /** Text, pattern, and perhaps an escape character. */
    LIKE,
    /** Conditions and results in turn, then the ELSE. Every result has the call's type. */
    CASE,
    /** Every operand has the call's type. */
    COALESCE,
    /** An explicit CAST: a string that is too long is cut. */
    CAST,
    /** A CAST that gives NULL where it would fail the row. */
    TRY_CAST,
    /** An implicit conversion, as for INSERT: a string that is too long fails the row. */
    CONVERT,
    /**
     * The operands of arithmetic are both floating, or each an integer or a DECIMAL of any precision and scale. Besides:
     * a DATE, TIME or TIMESTAMP plus or minus an interval; two of one such type subtracted, giving an INTERVAL; two
     * intervals of one kind added or subtracted; an interval multiplied or divided by a number. The datetime or interval
     * comes first.
     */
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** With an integer or an interval as the result, the fraction is dropped. */
    DIVIDE,
    /** Takes the sign of the dividend. */
    MOD,
    NEGATE,
    ABS,
    /** A number, and the BIGINT places after the point to keep; half goes away from zero. */
    ROUND,
    TRUNCATE,
    /**
     * A number; or a datetime or an interval, and a VARCHAR literal that names a {@link TimeGrain}. A TIMESTAMP may have
     * one more, which names a time zone.
     */
    FLOOR,
    CEIL,
    /** A TIMESTAMP, rounded down to a multiple of a positive INTERVAL since 1970. Whole days may have a time zone, as FLOOR does. */
    STEP,
    /** Every operand has the call's type. */
    GREATEST,
    LEAST,
    /** Two texts, or two binaries. */
    CONCAT,
    /** A ROW, and an INTEGER literal: the field's place, from 0. */
    FIELD,
    /** An ARRAY and an integer from 1, or a MAP and a key of its key type. NULL when there is no such item. */
    ITEM,
    CARDINALITY,
    /** The first place, from 1, of a value among an ARRAY's elements or a MAP's keys; 0 if it is absent. */
    FIND,
    /** The keys or the values of a MAP, as an ARRAY. */
    KEYS,
    VALUES,
    /** The entries of two ARRAYs of the call's type. */
    APPEND,
    /** The operands have the element type, the key and value types in turn, or the field types. They may be NULL. */
    ARRAY,
    MAP,
    ROW
}
