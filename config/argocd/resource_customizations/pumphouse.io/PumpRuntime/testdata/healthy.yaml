apiVersion: "pumphouse.io/v1alpha1"
kind: "PumpRuntime"
metadata:
  generation: 1
  name: "default"
spec:
  storage:
    size: "2Gi"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:28Z"
    reason: "Running"
    status: "True"
    type: "Ready"
  observedGeneration: 1
  phase: "Running"
  pipelines: 1
  started: 2
  workers: 1
