apiVersion: "pumphouse.io/v1alpha1"
kind: "Pump"
metadata:
  generation: 1
  name: "find-overpressure"
spec:
  optionsFrom:
  - configMapRef:
      name: "limits-bdc7477kfc"
  sql: "INSERT INTO alerts\nSELECT STREAM station, bar FROM readings WHERE bar > $(highest_bar AS DECIMAL(4,2))\n"
  state: "Started"
status:
  observedGeneration: -1
