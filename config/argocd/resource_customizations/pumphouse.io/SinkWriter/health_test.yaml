tests:
- inputPath: "testdata/new.yaml"
  healthStatus:
    status: "Progressing"
    message: "Waiting for the operator to read this version"
- inputPath: "testdata/healthy.yaml"
  healthStatus:
    status: "Healthy"
    message: "Running"
- inputPath: "testdata/missing-reference.yaml"
  healthStatus:
    status: "Progressing"
    message: "Waiting: ConfigMap gitops5ehs/late does not exist; create it"
- inputPath: "testdata/invalid.yaml"
  healthStatus:
    status: "Degraded"
    message: "Invalid: unknown option DIRECTROY (from ConfigMap gitops5ehs/late); did you mean DIRECTORY? | option DIRECTORY is required to write; set it in options | option FORMATTER is required to write; set it in options to one of AVRO, BSON, PROTOBUF, ORC, PARQUET, CSV, JSON, NONE, XML"
- inputPath: "testdata/stopped.yaml"
  healthStatus:
    status: "Healthy"
    message: "Stopped"
