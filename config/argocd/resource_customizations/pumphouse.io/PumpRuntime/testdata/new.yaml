apiVersion: "pumphouse.io/v1alpha1"
kind: "PumpRuntime"
metadata:
  generation: 1
  name: "default"
spec:
  storage:
    size: "2Gi"
status:
  observedGeneration: -1
