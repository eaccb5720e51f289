package io.pumphouse.bench;

/** A way in which real data differs from the tidy orders. */
enum Shape {
    /** A tenth of the values are NULL, in every column but the id and the time. */
    NULLS,
    /** Keys and notes have accents, other scripts, emoji and characters that need escapes. */
    UNICODE,
    /** There are 200 columns. */
    WIDE,
    /** Each JSON object has its fields in an order of its own. */
    REORDERED,
    /** A hundredth of the keys have a fifth of the rows, and one key has a twentieth. */
    SKEWED
}
