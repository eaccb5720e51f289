# Pressure readings are posted to a listener, and those over a limit are kept in files.
apiVersion: pumphouse.io/v1alpha1
kind: PumpRuntime
metadata:
  name: default
spec:
  storage: {size: 2Gi}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: readings
spec:
  server: HTTP_SERVER
  columns: station VARCHAR(20) NOT NULL, bar DECIMAL(4,2)
  options: {SERVER_PORT: 9000, PARSER: json}
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignStream
metadata:
  name: alerts
spec:
  columns: station VARCHAR(20) NOT NULL, bar DECIMAL(4,2)
---
apiVersion: pumphouse.io/v1alpha1
kind: Pump
metadata:
  name: find-overpressure
spec:
  state: Started
  optionsFrom:
    - configMapRef: {name: limits}
  sql: |
    INSERT INTO alerts
    SELECT STREAM station, bar FROM readings WHERE bar > $(highest_bar AS DECIMAL(4,2))
---
apiVersion: pumphouse.io/v1alpha1
kind: ForeignServer
metadata:
  name: archive
spec:
  type: file
  optionsFrom:
    - configMapRef: {name: archive}
---
apiVersion: pumphouse.io/v1alpha1
kind: SinkWriter
metadata:
  name: archive-alerts
spec:
  stream: alerts
  server: archive
