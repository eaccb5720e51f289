apiVersion: "pumphouse.io/v1alpha1"
kind: "SinkWriter"
metadata:
  generation: 1
  name: "archive-alerts"
spec:
  server: "archive"
  stream: "alerts"
status:
  backlogBytes: 0
  conditions:
  - lastTransitionTime: "2027-01-04T21:57:02Z"
    reason: "Running"
    status: "True"
    type: "Ready"
  delivery: "ExactlyOnce"
  errors: 0
  from: "alerts"
  into: "archive"
  observedGeneration: 1
  phase: "Running"
  rows: 0
  rowsIn: 0
  runtime: "default"
  skipped: 0
