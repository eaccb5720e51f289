# The three products with the most revenue in each hour.
apiVersion: pumphouse.io/v1alpha1
kind: ForeignServer
metadata:
  name: shop-kafka
spec:
  type: kafka
  options: {SEED_BROKERS: "kafka:9092", PARSER: json, FORMATTER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: orders
spec:
  server: shop-kafka
  columns: placed TIMESTAMP NOT NULL, lines ROW(product VARCHAR, quantity INTEGER, price DECIMAL(8,2)) ARRAY
  rowtime: {column: placed}
  options: {TOPIC: orders}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: sales
spec:
  columns: product VARCHAR, revenue DECIMAL(14,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: split-orders
spec:
  state: Started
  sql: |
    INSERT INTO sales
    SELECT STREAM product, quantity * price
    FROM orders CROSS JOIN UNNEST(lines) AS line (product, quantity, price)
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: top-products
spec:
  server: shop-kafka
  columns: hour_start TIMESTAMP, product VARCHAR, revenue DECIMAL(18,2), place INTEGER
  options: {TOPIC: top-products}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: rank-products
spec:
  state: Started
  sql: |
    INSERT INTO top_products
    SELECT STREAM * FROM TABLE(GROUP_RANK(
      CURSOR(
        SELECT STREAM FLOOR(s.ROWTIME TO HOUR) AS hour_start, product, SUM(revenue) AS revenue
        FROM sales AS s
        GROUP BY FLOOR(s.ROWTIME TO HOUR), product),
      'revenue', 'place', 'desc', 'asc', 0, 3))
