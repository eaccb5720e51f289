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
    message: "Waiting: spec.sql line 1, column 41: ForeignStream gitops5ehs/late does not exist; create it"
- inputPath: "testdata/stopped.yaml"
  healthStatus:
    status: "Healthy"
    message: "Stopped"
- inputPath: "testdata/edit-held.yaml"
  healthStatus:
    status: "Degraded"
    message: "Starting: the edit is held, and the last accepted spec stays in force: spec.sql line 1, column 43: no column psi in readings; its columns are station, bar"
