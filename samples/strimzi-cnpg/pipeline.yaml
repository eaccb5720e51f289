# Orders from a Strimzi Kafka are looked up in, and totalled into, a CloudNativePG database. No Secret is copied or edited.
# In this namespace there must be:
#   a Kafka named shop, with a TLS listener on 9093 whose authentication is tls
#   a KafkaUser named pumphouse, whose authentication is tls; docs/connectors/kafka.md gives its ACLs
#   a Cluster named shop-db, with a table customers
apiVersion: pumphouse.io/v1alpha1
kind: ForeignServer
metadata:
  name: shop-kafka
spec:
  type: kafka
  options: {SEED_BROKERS: "shop-kafka-bootstrap:9093", SECURITY_PROTOCOL: SSL, PARSER: json, FORMATTER: json}
  optionsFrom:
    # The user's Secret has a ca.crt too, but that CA signs clients, not brokers.
    - {option: TLS_CA, secretKeyRef: {name: shop-cluster-ca-cert, key: ca.crt}}
    - {option: TLS_CERT, secretKeyRef: {name: pumphouse, key: user.crt}}
    - {option: TLS_KEY, secretKeyRef: {name: pumphouse, key: user.key}}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignServer
metadata:
  name: shop-db
spec:
  type: jdbc
  optionsFrom:
    # This URL holds the login.
    - {option: URL, secretKeyRef: {name: shop-db-app, key: jdbc-uri}}
    - {option: TLS_CA, secretKeyRef: {name: shop-db-ca, key: ca.crt}}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: orders
spec:
  server: shop-kafka
  columns: order_id BIGINT NOT NULL, customer_id INTEGER, amount DECIMAL(10,2) NOT NULL
  options: {TOPIC: orders}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: customers
spec:
  server: shop-db
  mode: Table
  columns: id INTEGER, name VARCHAR, tier VARCHAR(10)
  options: {TABLE_NAME: customers, CACHE_TTL: 5m}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: known-orders
spec:
  columns: order_id BIGINT, customer VARCHAR, tier VARCHAR(10), amount DECIMAL(10,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: enrich-orders
spec:
  state: Started
  sql: |
    INSERT INTO known_orders
    SELECT STREAM o.order_id, c.name, COALESCE(c.tier, 'guest'), o.amount
    FROM orders AS o LEFT JOIN customers AS c ON c.id = o.customer_id
---
apiVersion: pumphouse.io/v1alpha1
kind: SinkWriter
metadata:
  name: known-orders-to-kafka
spec:
  stream: known-orders
  server: shop-kafka
  options: {TOPIC: known-orders}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: tier-totals
spec:
  server: shop-db
  mode: Table
  columns: tier VARCHAR(10), orders INTEGER, largest DECIMAL(14,2)
  options: {TABLE_NAME: tier_totals}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: total-by-tier
spec:
  state: Started
  startup:
    - server: shop-db
      sql: CREATE TABLE IF NOT EXISTS tier_totals (tier VARCHAR(10) PRIMARY KEY, orders INTEGER, largest DECIMAL(14,2))
  sql: |
    MERGE INTO tier_totals AS t
    USING (SELECT STREAM tier, amount FROM known_orders) AS o
    ON t.tier = o.tier
    WHEN MATCHED THEN UPDATE SET orders = t.orders + 1, largest = GREATEST(t.largest, o.amount)
    WHEN NOT MATCHED THEN INSERT (tier, orders, largest) VALUES (tier, 1, amount)
