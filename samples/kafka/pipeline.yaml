# Orders from Kafka, totalled by minute and country, to another topic and to a socket.
# Put in your own broker, login and dashboard, then: kubectl apply -f samples/kafka
apiVersion: v1
kind: Secret
metadata:
  name: kafka-login
stringData:
  USER_NAME: shop-pumps
  PASSWORD: change-me
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignServer
metadata:
  name: shop-kafka
spec:
  type: kafka
  options:
    SEED_BROKERS: kafka:9093
    SECURITY_PROTOCOL: SASL_SSL
    SASL_MECHANISM: SCRAM-SHA-512
  optionsFrom:
    - secretRef: {name: kafka-login}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: orders
spec:
  server: shop-kafka
  columns: ts TIMESTAMP NOT NULL, country VARCHAR(2), amount DECIMAL(10,2)
  rowtime: {column: ts, lateness: 5s}
  options: {TOPIC: orders, PARSER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: country-totals
spec:
  columns: minute_start TIMESTAMP, country VARCHAR(2), orders BIGINT, revenue DECIMAL(14,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: count-orders
spec:
  state: Started
  sql: |
    INSERT INTO country_totals
    SELECT STREAM FLOOR(o.ROWTIME TO MINUTE), country, COUNT(*), SUM(amount)
    FROM orders AS o
    WHERE amount >= 10
    GROUP BY FLOOR(o.ROWTIME TO MINUTE), country
---
apiVersion: pumphouse.io/v1alpha1
kind: SinkWriter
metadata:
  name: totals-to-kafka
spec:
  stream: country-totals
  server: shop-kafka
  options: {TOPIC: country-totals, FORMATTER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: SinkWriter
metadata:
  name: totals-to-socket
spec:
  stream: country-totals
  server: NET_CLIENT
  options: {PROTOCOL: TCP, REMOTE_HOST: dashboard, REMOTE_PORT: 12345}
