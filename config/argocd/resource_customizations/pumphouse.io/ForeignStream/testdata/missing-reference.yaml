apiVersion: "pumphouse.io/v1alpha1"
kind: "ForeignStream"
metadata:
  generation: 1
  name: "early"
spec:
  columns: "id INTEGER"
  optionsFrom:
  - configMapRef:
      name: "late"
  server: "FILE_SERVER"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:54Z"
    message: "ConfigMap gitops5ehs/late does not exist; create it"
    reason: "MissingReference"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:56:54Z"
    message: "ConfigMap gitops5ehs/late does not exist; create it"
    reason: "MissingReference"
    status: "True"
    type: "Reconciling"
  message: "ConfigMap gitops5ehs/late does not exist; create it"
  observedGeneration: 1
  phase: "Waiting"
