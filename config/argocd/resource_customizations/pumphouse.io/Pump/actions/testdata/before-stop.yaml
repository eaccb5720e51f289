apiVersion: "pumphouse.io/v1alpha1"
kind: "Pump"
metadata:
  generation: 2
  name: "find-overpressure"
spec:
  optionsFrom:
  - configMapRef:
      name: "limits-m5f7m4ftm5"
  sql: "INSERT INTO alerts\nSELECT STREAM station, bar FROM readings WHERE bar > $(highest_bar AS DECIMAL(4,2))\n"
  state: "Started"
status:
  backlogBytes: 0
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:52Z"
    reason: "Running"
    status: "True"
    type: "Ready"
  delivery: "AtLeastOnce"
  deliveryReason: "a client that misses the answer sends its rows again"
  errors: 0
  from: "readings"
  into: "alerts"
  lag: "0s"
  observedGeneration: 2
  phase: "Running"
  rows: 0
  rowsIn: 0
  runtime: "default"
  skipped: 0
