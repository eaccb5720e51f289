package io.pumphouse.bench;

import java.util.regex.Pattern;
/**
 * One computation as the users of each engine would write it.
 *
 * @param columns of the result
 */
record Query(String columns, String pumphouse, String flink) {
    private static final Pattern NEEDS_WATERMARK = Pattern.compile("DESCRIPTOR|SYSTEM_TIME|ORDER BY ts|ts BETWEEN");
    private static final Pattern NEEDS_ROWTIME = Pattern.compile("ROWTIME|SESSION|OVER \\(");

    static final Query FILTER = new Query(
            "order_id BIGINT, ts TIMESTAMP(3), customer VARCHAR(16), country VARCHAR(2), total DECIMAL(14,2)",
            """
            SELECT STREAM order_id, ts, customer, country, price * quantity
            FROM orders WHERE price >= 100 AND country <> 'US'""",
            """
            SELECT order_id, ts, customer, country, price * quantity
            FROM orders WHERE price >= 100 AND country <> 'US'""");

    static final Query TUMBLE = new Query(
            "minute_start TIMESTAMP(3), customer VARCHAR(16), orders BIGINT, total DECIMAL(18,2)", """
            SELECT STREAM FLOOR(o.ROWTIME TO MINUTE), customer, COUNT(*), SUM(price)
            FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), customer""", """
            SELECT window_start, customer, COUNT(*), SUM(price)
            FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, customer""");

    /** Pairs each order with its customer's earlier ones, of which there is one on average. */
    static final Query JOIN =
            new Query("order_id BIGINT, earlier_id BIGINT, customer VARCHAR(16), total DECIMAL(14,2)", """
            SELECT STREAM o.order_id, e.order_id, o.customer, o.price + e.price
            FROM orders AS o JOIN orders OVER (RANGE INTERVAL '10' SECOND PRECEDING) AS e
            ON e.customer = o.customer AND e.order_id < o.order_id""", """
            SELECT o.order_id, e.order_id, o.customer, o.price + e.price
            FROM orders AS o JOIN orders AS e
            ON e.customer = o.customer AND e.order_id < o.order_id
            AND e.ts BETWEEN o.ts - INTERVAL '10' SECOND AND o.ts""");

    /** Flink's mean has six places, so the result has those. No two orders share a time, so peers do not matter. */
    static Query slidingAverage(int minutes) {
        String frame = "RANGE BETWEEN INTERVAL '" + minutes + "' MINUTE PRECEDING AND CURRENT ROW";
        return new Query(
                "order_id BIGINT, customer VARCHAR(16), mean DECIMAL(14,6)",
                "SELECT STREAM order_id, customer, AVG(price) OVER (PARTITION BY customer " + frame + ") FROM orders",
                "SELECT order_id, customer, AVG(price) OVER (PARTITION BY customer ORDER BY ts " + frame
                        + ") FROM orders");
    }

    /** Flink's users declare a watermark only where it is needed. */
    boolean flinkNeedsTime() {
        return NEEDS_WATERMARK.matcher(flink).find();
    }

    boolean pumphouseNeedsTime() {
        return NEEDS_ROWTIME.matcher(pumphouse).find();
    }
}
