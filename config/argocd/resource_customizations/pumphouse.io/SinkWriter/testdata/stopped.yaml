apiVersion: "pumphouse.io/v1alpha1"
kind: "SinkWriter"
metadata:
  generation: 2
  name: "archive-alerts"
spec:
  server: "archive"
  state: "Stopped"
  stream: "alerts"
status:
  backlogBytes: 0
  conditions:
  - lastTransitionTime: "2027-01-04T21:57:04Z"
    reason: "Stopped"
    status: "True"
    type: "Ready"
  delivery: "AtLeastOnce"
  deliveryReason: "a client that misses the answer sends its rows again"
  errors: 0
  from: "alerts"
  into: "archive"
  observedGeneration: 2
  phase: "Stopped"
  rows: 0
  rowsIn: 0
  runtime: "default"
  skipped: 0
