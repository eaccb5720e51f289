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
    message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to write; set it in options | option FORMATTER is required to write; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, NONE, XML"
    reason: "InvalidOption"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:56:58Z"
    message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to write; set it in options | option FORMATTER is required to write; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, NONE, XML"
    reason: "InvalidOption"
    status: "True"
    type: "Stalled"
  from: "spare"
  into: "FILE_SERVER"
  message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to write; set it in options | option FORMATTER is required to write; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, NONE, XML"
  observedGeneration: 1
  phase: "Invalid"
