apiVersion: "pumphouse.io/v1alpha1"
kind: "Pump"
metadata:
  generation: 5
  name: "find-overpressure"
spec:
  optionsFrom:
  - configMapRef:
      name: "limits-m5f7m4ftm5"
  sql: "INSERT INTO alerts SELECT STREAM station, psi FROM readings"
  state: "Started"
status:
  backlogBytes: 0
  conditions:
  - lastTransitionTime: "2027-01-04T21:57:06Z"
    message: "the edit is held, and the last accepted spec stays in force: spec.sql line 1, column 43: no column psi in readings; its columns are station, bar"
    reason: "InvalidSql"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:57:06Z"
    message: "the edit is held, and the last accepted spec stays in force: spec.sql line 1, column 43: no column psi in readings; its columns are station, bar"
    reason: "InvalidSql"
    status: "True"
    type: "Stalled"
  delivery: "AtLeastOnce"
  deliveryReason: "a client that misses the answer sends its rows again"
  errors: 0
  from: "readings"
  into: "alerts"
  message: "the edit is held, and the last accepted spec stays in force: spec.sql line 1, column 43: no column psi in readings; its columns are station, bar"
  observedGeneration: 5
  phase: "Starting"
  rows: 0
  rowsIn: 0
  runtime: "default"
  skipped: 0
