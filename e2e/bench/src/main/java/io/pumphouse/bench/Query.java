package io.pumphouse.bench;

/**
 * One computation on the stream {@code orders}, as the users of each engine would write it.
 *
 * @param columns of the result; the last is a number, which is summed to compare outputs
 * @param eventTime whether it needs a watermark, which Flink's users declare only then
 */
record Query(String columns, boolean eventTime, String pumphouse, String flink) {
    static final Query FILTER = new Query(
            "order_id BIGINT, ts TIMESTAMP(3), customer VARCHAR(16), country VARCHAR(2), total DECIMAL(14,2)",
            false,
            """
            SELECT STREAM order_id, ts, customer, country, price * quantity
            FROM orders WHERE price >= 100 AND country <> 'US'""",
            """
            SELECT order_id, ts, customer, country, price * quantity
            FROM orders WHERE price >= 100 AND country <> 'US'""");

    static final Query TUMBLE = new Query(
            "minute_start TIMESTAMP(3), customer VARCHAR(16), orders BIGINT, total DECIMAL(18,2)", true, """
            SELECT STREAM FLOOR(o.ROWTIME TO MINUTE), customer, COUNT(*), SUM(price)
            FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), customer""", """
            SELECT window_start, customer, COUNT(*), SUM(price)
            FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, customer""");
}
