# Nested JSON readings feed two pumps: one raises alerts, and one sums up each station's minute.
#   bin/pumphouse run -f samples/sensors --data samples/sensors --once
apiVersion: v1
kind: ConfigMap
metadata:
  name: limits
data:
  max_bar: "6.5"
  max_celsius: "70"
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: readings
spec:
  server: FILE_SERVER
  columns: |
    taken TIMESTAMP NOT NULL,
    station VARCHAR(20) NOT NULL,
    bar DECIMAL(4,2),
    celsius INTEGER
  rowtime: {column: taken}
  options:
    DIRECTORY: in
    PARSER: json
    bar_PATH: $.outlet.bar
    celsius_PATH: $.motor.celsius
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: alerts
spec:
  server: FILE_SERVER
  columns: taken TIMESTAMP, station VARCHAR(20), alert VARCHAR(20)
  options: {DIRECTORY: out/alerts, FORMATTER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: raise-alerts
spec:
  state: Started
  optionsFrom:
    - configMapRef: {name: limits}
  sql: |
    INSERT INTO alerts
    SELECT STREAM taken, station,
      CASE WHEN bar IS NULL THEN 'gauge silent'
           WHEN bar > $(max_bar AS DECIMAL(4,2)) THEN 'overpressure'
           ELSE 'motor hot' END
    FROM readings
    WHERE bar IS NULL OR bar > $(max_bar AS DECIMAL(4,2)) OR celsius > $(max_celsius AS INTEGER)
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: station-minutes
spec:
  server: FILE_SERVER
  columns: minute_start TIMESTAMP, station VARCHAR(20), low DECIMAL(4,2), high DECIMAL(4,2), hottest INTEGER
  options: {DIRECTORY: out/minutes, FORMATTER: csv, WRITE_HEADER: true}
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: sum-up-minutes
spec:
  state: Started
  sql: |
    INSERT INTO station_minutes
    SELECT STREAM FLOOR(r.ROWTIME TO MINUTE), station, MIN(bar), MAX(bar), MAX(celsius)
    FROM readings AS r
    GROUP BY FLOOR(r.ROWTIME TO MINUTE), station
    HAVING COUNT(bar) > 0
