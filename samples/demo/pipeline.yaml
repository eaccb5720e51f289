# Bicycle trips from a CSV file, through a filter and a one-minute window, to JSON files.
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: trips
spec:
  server: FILE_SERVER
  columns: ended TIMESTAMP NOT NULL, station VARCHAR(20), seconds INTEGER, km DECIMAL(5,2)
  rowtime: {column: ended}
  options: {DIRECTORY: trips, PARSER: csv, SKIP_HEADER: true}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: rides
spec:
  columns: station VARCHAR(20), km DECIMAL(5,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: drop-false-starts
spec:
  state: Started
  runtime: demo
  options: {shortest: 60}
  sql: |
    INSERT INTO rides
    SELECT STREAM station, km FROM trips WHERE seconds >= $(shortest AS INTEGER)
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: station-totals
spec:
  columns: minute_start TIMESTAMP, station VARCHAR(20), rides BIGINT, km DECIMAL(12,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: total-by-station
spec:
  state: Started
  runtime: demo
  sql: |
    INSERT INTO station_totals
    SELECT STREAM FLOOR(r.ROWTIME TO MINUTE), station, COUNT(*), SUM(km)
    FROM rides AS r
    GROUP BY FLOOR(r.ROWTIME TO MINUTE), station
---
apiVersion: pumphouse.io/v1alpha1
kind: SinkWriter
metadata:
  name: totals-to-files
spec:
  stream: station-totals
  server: FILE_SERVER
  options: {DIRECTORY: totals, FORMATTER: json}
