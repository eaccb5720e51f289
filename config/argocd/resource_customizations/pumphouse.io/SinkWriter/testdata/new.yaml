apiVersion: "pumphouse.io/v1alpha1"
kind: "SinkWriter"
metadata:
  generation: 1
  name: "archive-alerts"
spec:
  server: "archive"
  stream: "alerts"
status:
  observedGeneration: -1
