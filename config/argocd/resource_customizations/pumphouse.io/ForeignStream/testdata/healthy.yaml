apiVersion: "pumphouse.io/v1alpha1"
kind: "ForeignStream"
metadata:
  generation: 1
  name: "readings"
spec:
  columns: "station VARCHAR(20) NOT NULL, bar DECIMAL(4,2)"
  options:
    PARSER: "json"
    SERVER_PORT: 9000
  server: "HTTP_SERVER"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:17Z"
    reason: "Ready"
    status: "True"
    type: "Ready"
  listener:
    tokenSecret: "pumphouse-token-stream-readings"
    url: "http://pumphouse-stream-readings.gitops5ehs.svc:9000"
  observedGeneration: 1
  phase: "Ready"
