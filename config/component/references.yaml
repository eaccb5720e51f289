nameReference:
  - kind: ConfigMap
    version: v1
    fieldSpecs:
      - {group: pumphouse.io, kind: ForeignServer, path: spec/optionsFrom/configMapRef/name}
      - {group: pumphouse.io, kind: ForeignServer, path: spec/optionsFrom/configMapKeyRef/name}
      - {group: pumphouse.io, kind: ForeignStream, path: spec/optionsFrom/configMapRef/name}
      - {group: pumphouse.io, kind: ForeignStream, path: spec/optionsFrom/configMapKeyRef/name}
      - {group: pumphouse.io, kind: Pump, path: spec/optionsFrom/configMapRef/name}
      - {group: pumphouse.io, kind: Pump, path: spec/optionsFrom/configMapKeyRef/name}
      - {group: pumphouse.io, kind: SinkWriter, path: spec/optionsFrom/configMapRef/name}
      - {group: pumphouse.io, kind: SinkWriter, path: spec/optionsFrom/configMapKeyRef/name}
      - {group: pumphouse.io, kind: PumpRuntime, path: spec/dataVolumes/configMapName}
  - kind: Secret
    version: v1
    fieldSpecs:
      - {group: pumphouse.io, kind: ForeignServer, path: spec/optionsFrom/secretRef/name}
      - {group: pumphouse.io, kind: ForeignServer, path: spec/optionsFrom/secretKeyRef/name}
      - {group: pumphouse.io, kind: ForeignStream, path: spec/optionsFrom/secretRef/name}
      - {group: pumphouse.io, kind: ForeignStream, path: spec/optionsFrom/secretKeyRef/name}
      - {group: pumphouse.io, kind: Pump, path: spec/optionsFrom/secretRef/name}
      - {group: pumphouse.io, kind: Pump, path: spec/optionsFrom/secretKeyRef/name}
      - {group: pumphouse.io, kind: SinkWriter, path: spec/optionsFrom/secretRef/name}
      - {group: pumphouse.io, kind: SinkWriter, path: spec/optionsFrom/secretKeyRef/name}
      - {group: pumphouse.io, kind: PumpRuntime, path: spec/imagePullSecrets/name}
