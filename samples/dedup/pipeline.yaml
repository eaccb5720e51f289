# A sender that retries delivers some events twice. Only the first of each id within ten minutes goes on.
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
  name: deliveries
spec:
  server: shop-kafka
  columns: event_id VARCHAR NOT NULL, body VARCHAR
  options: {TOPIC: deliveries}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: events
spec:
  server: shop-kafka
  columns: event_id VARCHAR, body VARCHAR
  options: {TOPIC: events}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: drop-repeats
spec:
  state: Started
  sql: |
    INSERT INTO events
    SELECT STREAM event_id, body
    FROM (
      SELECT STREAM event_id, body,
        COUNT(*) OVER (PARTITION BY event_id RANGE INTERVAL '10' MINUTE PRECEDING) AS seen
      FROM deliveries)
    WHERE seen = 1
