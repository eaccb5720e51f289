apiVersion: "pumphouse.io/v1alpha1"
kind: "ForeignServer"
metadata:
  generation: 1
  name: "early"
spec:
  optionsFrom:
  - configMapRef:
      name: "late"
  type: "file"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:56:54Z"
    message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY?"
    reason: "InvalidOption"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:56:58Z"
    message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY?"
    reason: "InvalidOption"
    status: "True"
    type: "Stalled"
  message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY?"
  observedGeneration: 1
  phase: "Invalid"
