discoveryTests:
- inputPath: "testdata/before-stop.yaml"
  result:
  - name: "start"
    disabled: true
  - name: "stop"
    disabled: false
- inputPath: "testdata/before-start.yaml"
  result:
  - name: "start"
    disabled: false
  - name: "stop"
    disabled: true
actionTests:
- action: "stop"
  inputPath: "testdata/before-stop.yaml"
  expectedOutputPath: "testdata/after-stop.yaml"
- action: "start"
  inputPath: "testdata/before-start.yaml"
  expectedOutputPath: "testdata/after-start.yaml"
