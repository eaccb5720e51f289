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
  observedGeneration: -1
