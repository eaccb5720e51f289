# Sums up each visit to a shop. A visit ends at the checkout, or after 30 minutes of silence.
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
  name: clicks
spec:
  server: shop-kafka
  columns: clicked TIMESTAMP NOT NULL, visitor VARCHAR NOT NULL, page VARCHAR
  # At night no click moves time on, so the clock does.
  rowtime: {column: clicked, advanceWhenIdle: true}
  options: {TOPIC: clicks}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: visits
spec:
  server: shop-kafka
  columns: visitor VARCHAR, began TIMESTAMP, pages VARCHAR ARRAY, bought BOOLEAN
  options: {TOPIC: visits}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: sum-up-visits
spec:
  state: Started
  sql: |
    INSERT INTO visits
    SELECT STREAM visitor, MIN(clicked), ARRAY_AGG(page), LAST_VALUE(page) = '/checkout'
    FROM clicks
    GROUP BY SESSION ON visitor END WHEN page = '/checkout' TIMEOUT AFTER INTERVAL '30' MINUTE
