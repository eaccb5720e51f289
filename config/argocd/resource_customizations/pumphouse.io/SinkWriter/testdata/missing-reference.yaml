apiVersion: "pumphouse.io/v1alpha1"
kind: "SinkWriter"
metadata:
  generation: 1
  name: "early"
spec:
  optionsFrom:
  - configMapRef:
      name: "late"
  server: "FILE_SERVER"
  stream: "spare"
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
  from: "spare"
  into: "FILE_SERVER"
  message: "ConfigMap gitops5ehs/late does not exist; create it"
  observedGeneration: 1
  phase: "Waiting"
