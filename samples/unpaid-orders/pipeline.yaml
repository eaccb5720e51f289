# Joins two streams to find the orders that are not paid within 15 minutes.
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
  columns: placed TIMESTAMP NOT NULL, order_id BIGINT NOT NULL, amount DECIMAL(10,2)
  rowtime: {column: placed}
  options: {TOPIC: orders}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: payments
spec:
  server: shop-kafka
  columns: paid TIMESTAMP NOT NULL, order_id BIGINT NOT NULL
  rowtime: {column: paid}
  options: {TOPIC: payments}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: reminders
spec:
  server: shop-kafka
  columns: order_id BIGINT, placed TIMESTAMP, amount DECIMAL(10,2)
  options: {TOPIC: reminders}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: find-unpaid
spec:
  state: Started
  sql: |
    INSERT INTO reminders
    SELECT STREAM o.order_id, o.placed, o.amount
    FROM orders OVER (RANGE INTERVAL '15' MINUTE PRECEDING) AS o
    LEFT JOIN payments AS p ON p.order_id = o.order_id
    WHERE p.order_id IS NULL
