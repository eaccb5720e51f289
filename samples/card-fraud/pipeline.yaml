# Flags a card that is used too often, or in two countries, within ten minutes. Each payment is judged by a sliding window.
apiVersion: pumphouse.io/v1alpha1
kind: ForeignServer
metadata:
  name: bank-kafka
spec:
  type: kafka
  options: {SEED_BROKERS: "kafka:9092", PARSER: json, FORMATTER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: payments
spec:
  server: bank-kafka
  columns: paid TIMESTAMP NOT NULL, card VARCHAR(19) NOT NULL, country VARCHAR(2), amount DECIMAL(10,2)
  rowtime: {column: paid, lateness: 2s}
  options: {TOPIC: payments}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: suspicions
spec:
  server: bank-kafka
  columns: kafka_key VARCHAR, paid TIMESTAMP, reason VARCHAR, payments BIGINT, spent DECIMAL(14,2)
  options: {TOPIC: suspicions}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: watch-cards
spec:
  state: Started
  options: {most_payments: 3}
  sql: |
    INSERT INTO suspicions
    SELECT STREAM card, paid, CASE WHEN countries > 1 THEN 'two countries' ELSE 'too often' END, payments, spent
    FROM (
      SELECT STREAM card, paid,
        COUNT(*) OVER recent AS payments,
        SUM(amount) OVER recent AS spent,
        COUNT(DISTINCT country) OVER recent AS countries
      FROM payments
      WINDOW recent AS (PARTITION BY card RANGE INTERVAL '10' MINUTE PRECEDING))
    WHERE payments > $(most_payments AS INTEGER) OR countries > 1
