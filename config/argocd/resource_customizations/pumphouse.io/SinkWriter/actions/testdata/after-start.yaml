apiVersion: "pumphouse.io/v1alpha1"
status:
  errors: 0
  phase: "Stopped"
  skipped: 0
  deliveryReason: "a client that misses the answer sends its rows again"
  rows: 0
  delivery: "AtLeastOnce"
  backlogBytes: 0
  runtime: "default"
  from: "alerts"
  into: "archive"
  conditions:
  - status: "True"
    lastTransitionTime: "2027-01-04T21:57:04Z"
    type: "Ready"
    reason: "Stopped"
  rowsIn: 0
  observedGeneration: 2
spec:
  state: "Started"
  stream: "alerts"
  server: "archive"
kind: "SinkWriter"
metadata:
  name: "archive-alerts"
  generation: 2
