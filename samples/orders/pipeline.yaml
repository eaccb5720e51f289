# Orders from CSV files, through a filter and a one-minute window, to JSON files.
#   bin/pumphouse run -f samples/orders --data samples/orders --once
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: orders
spec:
  server: FILE_SERVER
  columns: |
    order_id BIGINT NOT NULL,
    ts TIMESTAMP NOT NULL,
    country VARCHAR(2),
    product VARCHAR(40),
    amount DECIMAL(10,2)
  rowtime: {column: ts, lateness: 10s}
  options: {DIRECTORY: in, PARSER: csv, SKIP_HEADER: true}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: country-totals
spec:
  description: With no server, a stream is native. It passes rows from pumps to pumps and writers.
  columns: minute_start TIMESTAMP, country VARCHAR(2), orders BIGINT, revenue DECIMAL(14,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: count-orders
spec:
  state: Started
  options: {min_amount: 10}
  sql: |
    INSERT INTO country_totals
    SELECT STREAM FLOOR(o.ROWTIME TO MINUTE), country, COUNT(*), SUM(amount)
    FROM orders AS o
    WHERE amount >= $(min_amount AS INTEGER)
    GROUP BY FLOOR(o.ROWTIME TO MINUTE), country
---
apiVersion: pumphouse.io/v1alpha1
kind: SinkWriter
metadata:
  name: totals-to-files
spec:
  stream: country-totals
  server: FILE_SERVER
  options: {DIRECTORY: out, FORMATTER: json}
