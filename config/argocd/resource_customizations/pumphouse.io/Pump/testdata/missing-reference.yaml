apiVersion: "pumphouse.io/v1alpha1"
kind: "Pump"
metadata:
  generation: 1
  name: "early"
spec:
  sql: "INSERT INTO spare SELECT STREAM id FROM late"
  state: "Started"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:54Z"
    message: "spec.sql line 1, column 41: ForeignStream gitops5ehs/late does not exist; create it"
    reason: "MissingReference"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:56:54Z"
    message: "spec.sql line 1, column 41: ForeignStream gitops5ehs/late does not exist; create it"
    reason: "MissingReference"
    status: "True"
    type: "Reconciling"
  from: "late"
  into: "spare"
  message: "spec.sql line 1, column 41: ForeignStream gitops5ehs/late does not exist; create it"
  observedGeneration: 1
  phase: "Waiting"
  runtime: "default"
