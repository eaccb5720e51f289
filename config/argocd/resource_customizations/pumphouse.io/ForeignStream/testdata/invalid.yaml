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
    message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to read; set it in options | option PARSER is required to read; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, KV, NONE, FASTREGEX, W3C, XML"
    reason: "InvalidOption"
    status: "False"
    type: "Ready"
  - lastTransitionTime: "2027-01-04T21:56:58Z"
    message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to read; set it in options | option PARSER is required to read; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, KV, NONE, FASTREGEX, W3C, XML"
    reason: "InvalidOption"
    status: "True"
    type: "Stalled"
  message: "unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to read; set it in options | option PARSER is required to read; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, KV, NONE, FASTREGEX, W3C, XML"
  observedGeneration: 1
  phase: "Invalid"
