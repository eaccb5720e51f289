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
  observedGeneration: -1
