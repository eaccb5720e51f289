apiVersion: "pumphouse.io/v1alpha1"
kind: "ForeignServer"
metadata:
  generation: 1
  name: "archive"
spec:
  optionsFrom:
  - configMapRef:
      name: "archive-9d7b66m8cc"
  type: "file"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:17Z"
    reason: "Ready"
    status: "True"
    type: "Ready"
  observedGeneration: 1
  phase: "Ready"
