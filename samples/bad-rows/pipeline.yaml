# Three of these payments are bad. They become dead letters, the rest go through, and the run exits with 3.
#   bin/pumphouse run -f samples/bad-rows --data samples/bad-rows --state samples/bad-rows/out/state --once
#   bin/pumphouse errors split-payments --state samples/bad-rows/out/state
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: payments
spec:
  server: FILE_SERVER
  columns: payment_id BIGINT NOT NULL, cents BIGINT, instalments INTEGER
  options: {DIRECTORY: in, PARSER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: instalments
spec:
  server: FILE_SERVER
  columns: payment_id BIGINT, cents_each BIGINT
  options: {DIRECTORY: out/instalments, FORMATTER: csv}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: split-payments
spec:
  state: Started
  sql: INSERT INTO instalments SELECT STREAM payment_id, cents / instalments FROM payments
