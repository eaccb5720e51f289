apiVersion: "pumphouse.io/v1alpha1"
status:
  errors: 0
  phase: "Running"
  skipped: 0
  rows: 0
  delivery: "ExactlyOnce"
  backlogBytes: 0
  runtime: "default"
  from: "alerts"
  into: "archive"
  conditions:
  - status: "True"
    lastTransitionTime: "2027-01-04T21:57:02Z"
    type: "Ready"
    reason: "Running"
  rowsIn: 0
  observedGeneration: 1
spec:
  state: "Stopped"
  stream: "alerts"
  server: "archive"
kind: "SinkWriter"
metadata:
  name: "archive-alerts"
  generation: 1
