apiVersion: "pumphouse.io/v1alpha1"
status:
  errors: 0
  phase: "Running"
  skipped: 0
  deliveryReason: "a client that misses the answer sends its rows again"
  rows: 0
  delivery: "AtLeastOnce"
  lag: "0s"
  backlogBytes: 0
  runtime: "default"
  from: "readings"
  into: "alerts"
  conditions:
  - status: "True"
    lastTransitionTime: "2027-01-04T21:56:52Z"
    type: "Ready"
    reason: "Running"
  rowsIn: 0
  observedGeneration: 2
spec:
  state: "Stopped"
  sql: "INSERT INTO alerts\nSELECT STREAM station, bar FROM readings WHERE bar > $(highest_bar AS DECIMAL(4,2))\n"
  optionsFrom:
  - configMapRef:
      name: "limits-m5f7m4ftm5"
kind: "Pump"
metadata:
  name: "find-overpressure"
  generation: 2
