tests:
- inputPath: "testdata/new.yaml"
  healthStatus:
    status: "Progressing"
    message: "Waiting for the operator to read this version"
- inputPath: "testdata/healthy.yaml"
  healthStatus:
    status: "Healthy"
    message: "Ready"
- inputPath: "testdata/missing-reference.yaml"
  healthStatus:
    status: "Progressing"
    message: "Waiting: ConfigMap gitops5ehs/late does not exist; create it"
- inputPath: "testdata/invalid.yaml"
  healthStatus:
    status: "Degraded"
    message: "Invalid: unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to read; set it in options | option PARSER is required to read; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, KV, NONE, FASTREGEX, W3C, XML"
