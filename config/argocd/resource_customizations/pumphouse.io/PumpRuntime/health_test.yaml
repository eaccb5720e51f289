tests:
- inputPath: "testdata/new.yaml"
  healthStatus:
    status: "Progressing"
    message: "Waiting for the operator to read this version"
- inputPath: "testdata/healthy.yaml"
  healthStatus:
    status: "Healthy"
    message: "Running"
- inputPath: "testdata/stale.yaml"
  healthStatus:
    status: "Progressing"
    message: "Waiting for the operator to read this version"
- inputPath: "testdata/no-image.yaml"
  healthStatus:
    status: "Degraded"
    message: "Failed: pod pumphouse-default-0 cannot get the image absent:1; check the PumpRuntime's image, imagePullPolicy and imagePullSecrets"
