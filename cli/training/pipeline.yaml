# What bin/pumphouse runs to make its class archive. From Java 25 the archive also keeps which code was hot, and how it
# branched, so that a run compiles that code once and early.
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata: {name: json-rides}
spec:
  server: FILE_SERVER
  columns: id BIGINT, ts TIMESTAMP(3), rider VARCHAR(20), route VARCHAR, city VARCHAR(20), seats INTEGER, fare DECIMAL(8,2)
  rowtime: {column: ts}
  options: {DIRECTORY: json, PARSER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata: {name: json-fares}
spec:
  server: FILE_SERVER
  columns: ts TIMESTAMP(3), rider VARCHAR(20), rides BIGINT, fare DECIMAL(18,2)
  options: {DIRECTORY: out/json, FORMATTER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata: {name: csv-rides}
spec:
  server: FILE_SERVER
  columns: id BIGINT, ts TIMESTAMP(3), rider VARCHAR(20), route VARCHAR, city VARCHAR(20), seats INTEGER, fare DECIMAL(8,2)
  rowtime: {column: ts}
  options: {DIRECTORY: csv, PARSER: csv}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata: {name: csv-fares}
spec:
  server: FILE_SERVER
  columns: ts TIMESTAMP(3), rider VARCHAR(20), rides BIGINT, fare DECIMAL(18,2)
  options: {DIRECTORY: out/csv, FORMATTER: csv}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata: {name: filter}
spec:
  state: Started
  sql: |
    INSERT INTO csv_fares
    SELECT STREAM ts, rider, id, fare * seats FROM csv_rides WHERE fare >= 20 AND city <> 'Oslo'
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata: {name: tumble}
spec:
  state: Started
  sql: |
    INSERT INTO json_fares
    SELECT STREAM FLOOR(r.ROWTIME TO MINUTE), rider, COUNT(*), SUM(fare)
    FROM json_rides AS r GROUP BY FLOOR(r.ROWTIME TO MINUTE), rider
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata: {name: slide}
spec:
  state: Started
  sql: |
    INSERT INTO json_fares
    SELECT STREAM ts, rider, id, AVG(fare) OVER (PARTITION BY rider RANGE INTERVAL '1' MINUTE PRECEDING) FROM json_rides
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata: {name: pair}
spec:
  state: Started
  sql: |
    INSERT INTO json_fares
    SELECT STREAM r.ts, r.rider, e.id, r.fare + e.fare
    FROM json_rides AS r JOIN json_rides OVER (RANGE INTERVAL '20' SECOND PRECEDING) AS e ON e.rider = r.rider AND e.id < r.id
