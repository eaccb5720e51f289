apiVersion: "pumphouse.io/v1alpha1"
kind: "PumpRuntime"
metadata:
  generation: 3
  name: "default"
spec:
  description: "edited"
  image: "absent:1"
  imagePullPolicy: "Never"
  storage:
    size: "2Gi"
status:
  conditions:
  - lastTransitionTime: "2027-01-04T21:57:08Z"
    message: "pod pumphouse-default-0 cannot get the image absent:1; check the PumpRuntime's image, imagePullPolicy and imagePullSecrets"
    reason: "ImageUnavailable"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:57:12Z"
    message: "pod pumphouse-default-0 cannot get the image absent:1; check the PumpRuntime's image, imagePullPolicy and imagePullSecrets"
    reason: "ImageUnavailable"
    status: "True"
    type: "Stalled"
  message: "pod pumphouse-default-0 cannot get the image absent:1; check the PumpRuntime's image, imagePullPolicy and imagePullSecrets"
  observedGeneration: 3
  phase: "Failed"
  pipelines: 1
  started: 2
  workers: 0
