# Generated from config/chart by: make generate
apiVersion: v1
kind: Namespace
metadata:
  name: pumphouse-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
  # It holds the last accepted spec of every resource.
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pumphouse-operator
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: pumphouse-settings
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
data:
  PUMPHOUSE_FULL_RUNTIME_IMAGE: "pumphouse.local/pumphouse-runtime-full:0.1.0"
  PUMPHOUSE_JSON_LOGS: "true"
  PUMPHOUSE_RUNTIME_IMAGE: "pumphouse.local/pumphouse-runtime:0.1.0"
  PUMPHOUSE_RUNTIME_PULL_POLICY: "IfNotPresent"
  PUMPHOUSE_WATCH_NAMESPACES: ""
  PUMPHOUSE_WEBHOOK_CONFIGURATION: "pumphouse"
  QUARKUS_LOG_LEVEL: "INFO"
---
# Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: foreignservers.pumphouse.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: pumphouse.io
  names:
    kind: ForeignServer
    categories:
    - pumphouse
    plural: foreignservers
    singular: foreignserver
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              description:
                description: "What it is for, in your own words."
                maxLength: 4096
                type: string
              options:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: "Options that every stream and writer of this server\
                  \ inherits. Names ignore case; a value is a string, a number or\
                  \ a boolean."
                maxProperties: 1000
                type: object
              optionsFrom:
                description: "ConfigMaps and Secrets of this namespace to take options\
                  \ from. A later entry wins over an earlier one, and options wins\
                  \ over all."
                items:
                  properties:
                    configMapKeyRef:
                      description: The key of a ConfigMap that holds the value of
                        option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    configMapRef:
                      description: Each key is an option; a key that ends in .properties
                        is a file of options.
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                    option:
                      description: The option that configMapKeyRef or secretKeyRef
                        sets.
                      type: string
                    secretKeyRef:
                      description: The key of a Secret that holds the value of option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    secretRef:
                      description: "As configMapRef. For any kind but ForeignServer\
                        \ the Secret needs the label pumphouse.io/stream-options:\
                        \ \"true\"."
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: "give exactly one of configMapRef, secretRef, configMapKeyRef\
                      \ and secretKeyRef"
                    rule: "[has(self.configMapRef), has(self.secretRef), has(self.configMapKeyRef),\
                      \ has(self.secretKeyRef)].exists_one(given, given)"
                  - message: "option goes with configMapKeyRef or secretKeyRef, and\
                      \ each of them needs it"
                    rule: has(self.option) == (has(self.configMapKeyRef) || has(self.secretKeyRef))
                maxItems: 64
                type: array
              sharedWith:
                description: Other namespaces that may use it; "*" is all.
                items:
                  type: string
                maxItems: 1000
                type: array
              type:
                description: "The connector, such as kafka, file or net, in any letter\
                  \ case."
                type: string
            required:
            - type
            type: object
            description: What you want. The operator never writes it.
          status:
            properties:
              conditions:
                description: "Ready, and Reconciling or Stalled while either holds."
                items:
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      type: string
                    message:
                      description: The cause and the fix.
                      type: string
                    reason:
                      description: "The cause, as one word."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Ready, Reconciling or Stalled."
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              listener:
                description: "How to reach it, if it listens on a port."
                properties:
                  tokenSecret:
                    description: The Secret of this namespace whose key TOKEN holds
                      the bearer token that was made for it.
                    type: string
                  url:
                    description: "Where it listens while it runs, through its Service."
                    type: string
                type: object
              message:
                description: "What is wrong or awaited, and the fix."
                type: string
              observedGeneration:
                default: -1
                description: The generation that this status is about; -1 until the
                  operator has seen the resource.
                minimum: -1
                type: integer
                maximum: 9007199254740992
              options:
                description: "Each option in force, and where it came from."
                items:
                  properties:
                    name:
                      description: The name of the option.
                      type: string
                    origin:
                      description: Where the value came from.
                      type: string
                    value:
                      description: "Its value, or *** for a secret one."
                      type: string
                  type: object
                type: array
              phase:
                description: "Ready, Waiting or Invalid."
                type: string
            type: object
            description: What the operator last saw.
            default:
              observedGeneration: -1
        type: object
        description: "Where an outside system is, and how to log in."
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Status
      type: string
      jsonPath: .status.phase
    - name: Type
      type: string
      jsonPath: .spec.type
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
---
# Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: foreignstreams.pumphouse.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: pumphouse.io
  names:
    kind: ForeignStream
    categories:
    - pumphouse
    plural: foreignstreams
    singular: foreignstream
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              columns:
                description: "The columns, as between the parentheses of CREATE STREAM:\
                  \ \"id BIGINT NOT NULL, city VARCHAR(40)\"."
                type: string
              description:
                description: "What it is for, in your own words."
                maxLength: 4096
                type: string
              mode:
                description: "Stream, the default, or Table: rows that a pump looks\
                  \ up by joining a stream to them."
                enum:
                - Stream
                - Table
                type: string
              options:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: "Options of the connector and the format; they win over\
                  \ those of the server. Names ignore case; a value is a string, a\
                  \ number or a boolean."
                maxProperties: 1000
                type: object
              optionsFrom:
                description: "ConfigMaps and Secrets of this namespace to take options\
                  \ from. A later entry wins over an earlier one, and options wins\
                  \ over all."
                items:
                  properties:
                    configMapKeyRef:
                      description: The key of a ConfigMap that holds the value of
                        option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    configMapRef:
                      description: Each key is an option; a key that ends in .properties
                        is a file of options.
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                    option:
                      description: The option that configMapKeyRef or secretKeyRef
                        sets.
                      type: string
                    secretKeyRef:
                      description: The key of a Secret that holds the value of option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    secretRef:
                      description: "As configMapRef. For any kind but ForeignServer\
                        \ the Secret needs the label pumphouse.io/stream-options:\
                        \ \"true\"."
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: "give exactly one of configMapRef, secretRef, configMapKeyRef\
                      \ and secretKeyRef"
                    rule: "[has(self.configMapRef), has(self.secretRef), has(self.configMapKeyRef),\
                      \ has(self.secretKeyRef)].exists_one(given, given)"
                  - message: "option goes with configMapKeyRef or secretKeyRef, and\
                      \ each of them needs it"
                    rule: has(self.option) == (has(self.configMapKeyRef) || has(self.secretKeyRef))
                maxItems: 64
                type: array
              rowtime:
                description: Where rows get their ROWTIME when the stream is read.
                properties:
                  advanceWhenIdle:
                    description: "Lets time follow the clock when all is silent, so\
                      \ that the last window closes. The default is false."
                    type: boolean
                  column:
                    description: The TIMESTAMP column that gives ROWTIME. Without
                      it ROWTIME is the time of arrival.
                    type: string
                  idleAfter:
                    description: A partition or file that is caught up and silent
                      this long stops holding time back. The default is 30s.
                    pattern: "^[0-9]{1,9}(ms|s|m|h|d)$"
                    type: string
                  lateness:
                    description: How far behind the newest row a row may be and still
                      count in its window. The default is 5s.
                    pattern: "^[0-9]{1,9}(ms|s|m|h|d)$"
                    type: string
                  maxAhead:
                    description: A ROWTIME further than this ahead of the clock never
                      moves time. The default is 1h.
                    pattern: "^[0-9]{1,9}(ms|s|m|h|d)$"
                    type: string
                type: object
              server:
                description: "A ForeignServer as NAME or NAMESPACE/NAME, or a prebuilt\
                  \ server such as FILE_SERVER. Without it the stream is native."
                type: string
              sharedWith:
                description: Other namespaces that may use it; "*" is all.
                items:
                  type: string
                maxItems: 1000
                type: array
            required:
            - columns
            type: object
            x-kubernetes-validations:
            - message: "options, optionsFrom and rowtime need a server: a native stream\
                \ takes its rows and their ROWTIME from pumps"
              rule: has(self.server) || !(has(self.optionsFrom) || has(self.rowtime))
            - message: "mode: Table needs a server and takes no rowtime: a table's\
                \ rows are stored, and have no time"
              rule: '!has(self.mode) || self.mode != ''Table'' || (has(self.server)
                && !has(self.rowtime))'
            description: What you want. The operator never writes it.
          status:
            properties:
              conditions:
                description: "Ready, and Reconciling or Stalled while either holds."
                items:
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      type: string
                    message:
                      description: The cause and the fix.
                      type: string
                    reason:
                      description: "The cause, as one word."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Ready, Reconciling or Stalled."
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              listener:
                description: "How to reach it, if it listens on a port."
                properties:
                  tokenSecret:
                    description: The Secret of this namespace whose key TOKEN holds
                      the bearer token that was made for it.
                    type: string
                  url:
                    description: "Where it listens while it runs, through its Service."
                    type: string
                type: object
              message:
                description: "What is wrong or awaited, and the fix."
                type: string
              observedGeneration:
                default: -1
                description: The generation that this status is about; -1 until the
                  operator has seen the resource.
                minimum: -1
                type: integer
                maximum: 9007199254740992
              options:
                description: "Each option in force, and where it came from."
                items:
                  properties:
                    name:
                      description: The name of the option.
                      type: string
                    origin:
                      description: Where the value came from.
                      type: string
                    value:
                      description: "Its value, or *** for a secret one."
                      type: string
                  type: object
                type: array
              phase:
                description: "Ready, Waiting or Invalid."
                type: string
            type: object
            description: What the operator last saw.
            default:
              observedGeneration: -1
        type: object
        description: "Typed rows in an outside system or, with no server, in memory\
          \ between pumps."
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Status
      type: string
      jsonPath: .status.phase
    - name: Server
      type: string
      jsonPath: .spec.server
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
---
# Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pumpruntimes.pumphouse.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: pumphouse.io
  names:
    kind: PumpRuntime
    categories:
    - pumphouse
    plural: pumpruntimes
    singular: pumpruntime
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              affinity:
                description: "Rules that draw the pod to nodes and other pods, or\
                  \ keep it away."
                properties:
                  nodeAffinity:
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            preference:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchFields:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                              type: object
                            weight:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                          type: object
                        type: array
                      requiredDuringSchedulingIgnoredDuringExecution:
                        properties:
                          nodeSelectorTerms:
                            items:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchFields:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                              type: object
                            type: array
                        type: object
                    type: object
                  podAffinity:
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            podAffinityTerm:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              type: object
                            weight:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                          type: object
                        type: array
                      requiredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            mismatchLabelKeys:
                              items:
                                type: string
                              type: array
                            namespaceSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            namespaces:
                              items:
                                type: string
                              type: array
                            topologyKey:
                              type: string
                          type: object
                        type: array
                    type: object
                  podAntiAffinity:
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            podAffinityTerm:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              type: object
                            weight:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                          type: object
                        type: array
                      requiredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            mismatchLabelKeys:
                              items:
                                type: string
                              type: array
                            namespaceSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            namespaces:
                              items:
                                type: string
                              type: array
                            topologyKey:
                              type: string
                          type: object
                        type: array
                    type: object
                type: object
              checkpointInterval:
                description: How often state is saved and output committed. The default
                  is 1s.
                pattern: "^[0-9]{1,9}(ms|s|m|h|d)$"
                type: string
              dataVolumes:
                description: The volumes that file streams may use. A relative path
                  starts at the first.
                items:
                  properties:
                    claimName:
                      description: The PersistentVolumeClaim to mount.
                      type: string
                    configMapName:
                      description: "The ConfigMap to mount, with a file for each key."
                      type: string
                    mountPath:
                      description: Where it appears in the pod. The default is /data/NAME.
                      maxLength: 1024
                      pattern: ^/.+
                      type: string
                    name:
                      description: Names the volume in the pod.
                      pattern: "^[a-z0-9]([a-z0-9-]{0,48}[a-z0-9])?$"
                      type: string
                    readOnly:
                      description: Forbids writing. The default is false.
                      type: boolean
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: give exactly one of claimName and configMapName
                    rule: has(self.claimName) != has(self.configMapName)
                maxItems: 32
                type: array
              deadLetterSize:
                description: The dead letters that one pump or writer may hold before
                  it stops. The default is 256Mi.
                pattern: "^[0-9]{1,9}([KMGT]i)$"
                type: string
              description:
                description: "What it is for, in your own words."
                maxLength: 4096
                type: string
              driverJars:
                description: "Jars that connectors may load, such as a JDBC driver\
                  \ that Pumphouse does not ship."
                items:
                  properties:
                    path:
                      description: The jar's file on a data volume. A relative path
                        starts at the first.
                      maxLength: 1024
                      type: string
                    sha256:
                      description: "The SHA-256 of the file, in hex. The pod loads\
                        \ no other content."
                      pattern: "^[0-9a-f]{64}$"
                      type: string
                  required:
                  - path
                  - sha256
                  type: object
                maxItems: 32
                type: array
              functionJars:
                description: Jars of Java functions that the pumps of this runtime
                  may call.
                items:
                  properties:
                    functions:
                      description: "The signatures that pumps may call, such as MASK(VARCHAR,\
                        \ INTEGER) RETURNS VARCHAR."
                      items:
                        type: string
                      maxItems: 1000
                      type: array
                    path:
                      description: The jar's file on a data volume. A relative path
                        starts at the first.
                      maxLength: 1024
                      type: string
                    sha256:
                      description: "The SHA-256 of the file, in hex. The pod loads\
                        \ no other content."
                      pattern: "^[0-9a-f]{64}$"
                      type: string
                  required:
                  - functions
                  - path
                  - sha256
                  type: object
                maxItems: 32
                type: array
              image:
                description: The runtime image. The default is the one that goes with
                  the operator.
                type: string
              imagePullPolicy:
                description: "Always, IfNotPresent or Never."
                pattern: ^(Always|IfNotPresent|Never)$
                type: string
              imagePullSecrets:
                description: Secrets with which to pull the image.
                items:
                  properties:
                    name:
                      type: string
                  type: object
                type: array
              logLevel:
                description: "warn, info (the default) or debug, which adds the clients'\
                  \ own logs. A change restarts the pod."
                pattern: ^(warn|info|debug)$
                type: string
              nodeSelector:
                additionalProperties:
                  type: string
                description: Labels that the node must have.
                type: object
              priorityClassName:
                description: The priority class of the pod.
                type: string
              resources:
                description: CPU and memory of each pod. Heap and native memory follow
                  the memory limit.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    type: object
                type: object
              serviceAccountName:
                description: "The service account of the pod, for a cloud identity.\
                  \ The pod gets no API token."
                type: string
              sharedWith:
                description: Other namespaces whose pumps may run here and use its
                  data volumes; "*" is all.
                items:
                  type: string
                maxItems: 1000
                type: array
              spoolSize:
                description: The backlog that one stopped or blocked reader may hold
                  before its feeders wait. The default is 1Gi.
                pattern: "^[0-9]{1,9}([KMGT]i)$"
                type: string
              storage:
                description: "The claim that holds checkpoints, spools and dead letters."
                properties:
                  sharedClassName:
                    description: "The class of the claim that several workers share,\
                      \ which must offer ReadWriteMany. The default is storageClassName."
                    type: string
                  size:
                    anyOf:
                    - type: integer
                    - type: string
                    description: "The size of the claim. It can grow if its class\
                      \ allows, and never shrinks."
                    x-kubernetes-int-or-string: true
                  storageClassName:
                    description: "The class of the claim, used when the claim is created.\
                      \ The default is that of the cluster."
                    type: string
                type: object
              tolerations:
                description: Taints that the pod tolerates.
                items:
                  properties:
                    effect:
                      type: string
                    key:
                      type: string
                    operator:
                      type: string
                    tolerationSeconds:
                      type: integer
                      minimum: -2147483648
                      maximum: 2147483647
                    value:
                      type: string
                  type: object
                type: array
              workers:
                description: "The pods that share the work. With more than 1 they\
                  \ run Apache Flink, and one more pod manages them. The default is\
                  \ 1."
                maximum: 128
                minimum: 1
                type: integer
            type: object
            description: What you want. The operator never writes it.
          status:
            properties:
              conditions:
                description: "Ready, and Reconciling or Stalled while either holds."
                items:
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      type: string
                    message:
                      description: The cause and the fix.
                      type: string
                    reason:
                      description: "The cause, as one word."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Ready, Reconciling or Stalled."
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              message:
                description: "What is wrong or awaited, and the fix."
                type: string
              observedGeneration:
                default: -1
                description: The generation that this status is about; -1 until the
                  operator has seen the resource.
                minimum: -1
                type: integer
                maximum: 9007199254740992
              phase:
                description: "Running, Stopped, Starting, Failed or Invalid."
                type: string
              pipelines:
                description: The pipelines in its plan.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              started:
                description: The pumps and writers that are meant to run.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              workers:
                description: The workers that run its pipelines now.
                minimum: 0
                type: integer
                maximum: 9007199254740992
            type: object
            description: What the operator last saw.
            default:
              observedGeneration: -1
        type: object
        description: The pod and the volume in which pumps run.
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.workers
        statusReplicasPath: .status.workers
      status: {}
    additionalPrinterColumns:
    - name: Status
      type: string
      jsonPath: .status.phase
    - name: Pipelines
      type: integer
      jsonPath: .status.pipelines
    - name: Started
      type: integer
      jsonPath: .status.started
    - name: Workers
      type: integer
      jsonPath: .status.workers
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
---
# Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pumps.pumphouse.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: pumphouse.io
  names:
    kind: Pump
    categories:
    - pumphouse
    plural: pumps
    singular: pump
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              description:
                description: "What it is for, in your own words."
                maxLength: 4096
                type: string
              epoch:
                description: "Raise it to drop the state of the pump, which lets an\
                  \ edit through that is held as StateWouldBeLost. Positions are kept\
                  \ unless from is set. Lowering it does nothing."
                maximum: 2147483647
                minimum: 0
                type: integer
              from:
                description: "Where sources start on the first run and when epoch\
                  \ is raised: earliest, latest or a time such as 2026-01-31T12:00:00Z."
                type: string
              onError:
                description: "DeadLetter, the default, keeps a bad row and goes on.\
                  \ Stop stops at the first."
                enum:
                - DeadLetter
                - Stop
                type: string
              options:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: "Variables, which the SQL reads as $(name AS type), and\
                  \ TRANSACTION_* options for the sink. Names ignore case; a value\
                  \ is a string, a number or a boolean."
                maxProperties: 1000
                type: object
              optionsFrom:
                description: "ConfigMaps and Secrets of this namespace to take options\
                  \ from. A later entry wins over an earlier one, and options wins\
                  \ over all."
                items:
                  properties:
                    configMapKeyRef:
                      description: The key of a ConfigMap that holds the value of
                        option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    configMapRef:
                      description: Each key is an option; a key that ends in .properties
                        is a file of options.
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                    option:
                      description: The option that configMapKeyRef or secretKeyRef
                        sets.
                      type: string
                    secretKeyRef:
                      description: The key of a Secret that holds the value of option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    secretRef:
                      description: "As configMapRef. For any kind but ForeignServer\
                        \ the Secret needs the label pumphouse.io/stream-options:\
                        \ \"true\"."
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: "give exactly one of configMapRef, secretRef, configMapKeyRef\
                      \ and secretKeyRef"
                    rule: "[has(self.configMapRef), has(self.secretRef), has(self.configMapKeyRef),\
                      \ has(self.secretKeyRef)].exists_one(given, given)"
                  - message: "option goes with configMapKeyRef or secretKeyRef, and\
                      \ each of them needs it"
                    rule: has(self.option) == (has(self.configMapKeyRef) || has(self.secretKeyRef))
                maxItems: 64
                type: array
              runtime:
                description: "The PumpRuntime that runs it, as NAME or NAMESPACE/NAME.\
                  \ The default is \"default\"; one of this namespace is created if\
                  \ it is missing."
                pattern: "^([a-z0-9-]+/)?[a-z0-9][a-z0-9.-]*$"
                type: string
              sql:
                description: "One statement: INSERT INTO stream SELECT STREAM ...\
                  \ FROM stream, or MERGE INTO table."
                type: string
              startup:
                description: "Statements that a database runs in order, once an epoch,\
                  \ before the pipeline's other work."
                items:
                  properties:
                    background:
                      description: Whether the next statement may start before this
                        one has finished. The default is false.
                      type: boolean
                    into:
                      description: "For a SELECT, the stream that gets its rows: the\
                        \ one that the pump writes, or a native one that it reads."
                      pattern: "^([a-z0-9-]+/)?[a-z0-9][a-z0-9.-]*$"
                      type: string
                    options:
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                      description: "Options of the server for this statement, such\
                        \ as FETCH_SIZE and COMPLETION_ROW."
                      maxProperties: 100
                      type: object
                    server:
                      description: "A ForeignServer of type jdbc, as NAME or NAMESPACE/NAME."
                      pattern: "^([a-z0-9-]+/)?[a-z0-9][a-z0-9.-]*$"
                      type: string
                    sql:
                      description: One statement in the database's own SQL.
                      type: string
                  required:
                  - server
                  - sql
                  type: object
                maxItems: 32
                type: array
              state:
                description: Started or Stopped. The default is Stopped.
                enum:
                - Started
                - Stopped
                type: string
              until:
                description: "A time such as 2026-01-31T12:00:00Z. The pump reads\
                  \ only earlier rows, and then is Completed."
                type: string
            required:
            - sql
            type: object
            description: What you want. The operator never writes it.
          status:
            properties:
              backlogBytes:
                description: Bytes that wait in its spools.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              conditions:
                description: "Ready, and Reconciling or Stalled while either holds."
                items:
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      type: string
                    message:
                      description: The cause and the fix.
                      type: string
                    reason:
                      description: "The cause, as one word."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Ready, Reconciling or Stalled."
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              delivery:
                description: "ExactlyOnce, AtLeastOnce or BestEffort."
                type: string
              deliveryReason:
                description: What keeps delivery from being exactly once.
                type: string
              errors:
                description: Dead letters that it holds now.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              from:
                description: The streams that it reads.
                type: string
              into:
                description: The stream or server that it writes to.
                type: string
              lag:
                description: How far it is behind its source.
                type: string
              lastBadRow:
                description: The origin and cause of the newest dead letter.
                type: string
              listener:
                description: "How to reach it, if it listens on a port."
                properties:
                  tokenSecret:
                    description: The Secret of this namespace whose key TOKEN holds
                      the bearer token that was made for it.
                    type: string
                  url:
                    description: "Where it listens while it runs, through its Service."
                    type: string
                type: object
              message:
                description: "What is wrong or awaited, and the fix."
                type: string
              observedGeneration:
                default: -1
                description: The generation that this status is about; -1 until the
                  operator has seen the resource.
                minimum: -1
                type: integer
                maximum: 9007199254740992
              options:
                description: "Each option in force, and where it came from."
                items:
                  properties:
                    name:
                      description: The name of the option.
                      type: string
                    origin:
                      description: Where the value came from.
                      type: string
                    value:
                      description: "Its value, or *** for a secret one."
                      type: string
                  type: object
                type: array
              phase:
                description: "Running, Stopped, Waiting, Starting, Retrying, Completed,\
                  \ Failed or Invalid."
                type: string
              rows:
                description: Rows that it has inserted or delivered.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              rowsIn:
                description: Rows that it has read.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              runtime:
                description: The PumpRuntime that runs it.
                type: string
              skipped:
                description: "Records with no row in them, such as tombstones."
                minimum: 0
                type: integer
                maximum: 9007199254740992
              watermark:
                description: The time up to which rows are taken to have arrived.
                type: string
              watermarkHeldBy:
                description: "The partition, file or stream that holds the watermark\
                  \ back."
                type: string
            type: object
            description: What the operator last saw.
            default:
              observedGeneration: -1
        type: object
        description: A continuous INSERT from streams into a stream.
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Status
      type: string
      jsonPath: .status.phase
    - name: From
      type: string
      jsonPath: .status.from
    - name: Into
      type: string
      jsonPath: .status.into
    - name: Rows
      type: integer
      jsonPath: .status.rows
    - name: Lag
      type: string
      jsonPath: .status.lag
    - name: Errors
      type: integer
      jsonPath: .status.errors
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Runtime
      type: string
      jsonPath: .status.runtime
      priority: 1
    - name: Delivery
      type: string
      jsonPath: .status.delivery
      priority: 1
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
---
# Generated from the Java types in crds/ by: mvn test -pl crds -Dcrds.update
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sinkwriters.pumphouse.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: pumphouse.io
  names:
    kind: SinkWriter
    categories:
    - pumphouse
    plural: sinkwriters
    singular: sinkwriter
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              description:
                description: "What it is for, in your own words."
                maxLength: 4096
                type: string
              epoch:
                description: Raise it to drop the rows that wait for this writer.
                  Lowering it does nothing.
                maximum: 2147483647
                minimum: 0
                type: integer
              onError:
                description: "DeadLetter, the default, keeps a bad row and goes on.\
                  \ Stop stops at the first."
                enum:
                - DeadLetter
                - Stop
                type: string
              options:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: "Options of the connector and the format; they win over\
                  \ those of the server. Names ignore case; a value is a string, a\
                  \ number or a boolean."
                maxProperties: 1000
                type: object
              optionsFrom:
                description: "ConfigMaps and Secrets of this namespace to take options\
                  \ from. A later entry wins over an earlier one, and options wins\
                  \ over all."
                items:
                  properties:
                    configMapKeyRef:
                      description: The key of a ConfigMap that holds the value of
                        option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    configMapRef:
                      description: Each key is an option; a key that ends in .properties
                        is a file of options.
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                    option:
                      description: The option that configMapKeyRef or secretKeyRef
                        sets.
                      type: string
                    secretKeyRef:
                      description: The key of a Secret that holds the value of option.
                      properties:
                        key:
                          description: The key that holds the value.
                          type: string
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - key
                      - name
                      type: object
                    secretRef:
                      description: "As configMapRef. For any kind but ForeignServer\
                        \ the Secret needs the label pumphouse.io/stream-options:\
                        \ \"true\"."
                      properties:
                        name:
                          description: "Its name, in this namespace."
                          type: string
                      required:
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: "give exactly one of configMapRef, secretRef, configMapKeyRef\
                      \ and secretKeyRef"
                    rule: "[has(self.configMapRef), has(self.secretRef), has(self.configMapKeyRef),\
                      \ has(self.secretKeyRef)].exists_one(given, given)"
                  - message: "option goes with configMapKeyRef or secretKeyRef, and\
                      \ each of them needs it"
                    rule: has(self.option) == (has(self.configMapKeyRef) || has(self.secretKeyRef))
                maxItems: 64
                type: array
              remote:
                description: "True holds the rows for `pumphouse agent`, which writes\
                  \ them from another host. Options that start with AGENT_ then configure\
                  \ the port that the agent calls."
                type: boolean
              server:
                description: "A ForeignServer as NAME or NAMESPACE/NAME, or a prebuilt\
                  \ server such as FILE_SERVER."
                type: string
              state:
                description: Started or Stopped. The default is Started.
                enum:
                - Started
                - Stopped
                type: string
              stream:
                description: "The native stream to deliver, as NAME or NAMESPACE/NAME.\
                  \ The writer runs beside the pumps that feed it."
                type: string
            required:
            - server
            - stream
            type: object
            description: What you want. The operator never writes it.
          status:
            properties:
              backlogBytes:
                description: Bytes that wait in its spools.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              conditions:
                description: "Ready, and Reconciling or Stalled while either holds."
                items:
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      type: string
                    message:
                      description: The cause and the fix.
                      type: string
                    reason:
                      description: "The cause, as one word."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Ready, Reconciling or Stalled."
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              delivery:
                description: "ExactlyOnce, AtLeastOnce or BestEffort."
                type: string
              deliveryReason:
                description: What keeps delivery from being exactly once.
                type: string
              errors:
                description: Dead letters that it holds now.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              from:
                description: The streams that it reads.
                type: string
              into:
                description: The stream or server that it writes to.
                type: string
              lag:
                description: How far it is behind its source.
                type: string
              lastBadRow:
                description: The origin and cause of the newest dead letter.
                type: string
              listener:
                description: "How to reach it, if it listens on a port."
                properties:
                  tokenSecret:
                    description: The Secret of this namespace whose key TOKEN holds
                      the bearer token that was made for it.
                    type: string
                  url:
                    description: "Where it listens while it runs, through its Service."
                    type: string
                type: object
              message:
                description: "What is wrong or awaited, and the fix."
                type: string
              observedGeneration:
                default: -1
                description: The generation that this status is about; -1 until the
                  operator has seen the resource.
                minimum: -1
                type: integer
                maximum: 9007199254740992
              options:
                description: "Each option in force, and where it came from."
                items:
                  properties:
                    name:
                      description: The name of the option.
                      type: string
                    origin:
                      description: Where the value came from.
                      type: string
                    value:
                      description: "Its value, or *** for a secret one."
                      type: string
                  type: object
                type: array
              phase:
                description: "Running, Stopped, Waiting, Starting, Retrying, Completed,\
                  \ Failed or Invalid."
                type: string
              rows:
                description: Rows that it has inserted or delivered.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              rowsIn:
                description: Rows that it has read.
                minimum: 0
                type: integer
                maximum: 9007199254740992
              runtime:
                description: The PumpRuntime that runs it.
                type: string
              skipped:
                description: "Records with no row in them, such as tombstones."
                minimum: 0
                type: integer
                maximum: 9007199254740992
              watermark:
                description: The time up to which rows are taken to have arrived.
                type: string
              watermarkHeldBy:
                description: "The partition, file or stream that holds the watermark\
                  \ back."
                type: string
            type: object
            description: What the operator last saw.
            default:
              observedGeneration: -1
        type: object
        description: Delivers a native stream to an outside system.
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Status
      type: string
      jsonPath: .status.phase
    - name: From
      type: string
      jsonPath: .status.from
    - name: Into
      type: string
      jsonPath: .status.into
    - name: Rows
      type: integer
      jsonPath: .status.rows
    - name: Lag
      type: string
      jsonPath: .status.lag
    - name: Errors
      type: integer
      jsonPath: .status.errors
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Runtime
      type: string
      jsonPath: .status.runtime
      priority: 1
    - name: Delivery
      type: string
      jsonPath: .status.delivery
      priority: 1
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-operator
  labels: {app.kubernetes.io/name: pumphouse-operator}
rules:
  # It reads specs and never changes one.
  - apiGroups: [pumphouse.io]
    resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes]
    verbs: [list, watch]
  - apiGroups: [pumphouse.io]
    resources: [foreignservers/status, foreignstreams/status, pumps/status, sinkwriters/status, pumpruntimes/status]
    verbs: [update]
  # The runtime that a pump names is created if it is missing.
  - apiGroups: [pumphouse.io]
    resources: [pumpruntimes]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch]
  # Options are read from Secrets, and plans and tokens are delivered in them.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, update, delete]
  # It can delete no claim.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, update]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, update]
  # Workers find their runtime's own pod through one. Each listener has one, which goes when it does.
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update]
  # An annotation makes a pod's plan volume refresh at once.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch]
  # Only events say why a mount fails or a pod is refused.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, create]
---
# Writes every kind. A server may read any Secret of its namespace, so give this only to those who may read them too.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-admin
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
  annotations: {helm.sh/resource-policy: keep}
rules:
  - apiGroups: [pumphouse.io]
    resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes, pumpruntimes/scale]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
---
# Writes streams, writers and pumps. It cannot read servers, whose inline options may hold a password, nor write
# ConfigMaps, from which a server may take its address.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-developer
  annotations: {helm.sh/resource-policy: keep}
rules:
  - apiGroups: [pumphouse.io]
    resources: [foreignstreams, pumps, sinkwriters]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [pumphouse.io]
    resources: [pumpruntimes]
    verbs: [get, list, watch]
  - apiGroups: ["", events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pumphouse-webhook
  labels: {app.kubernetes.io/name: pumphouse-operator}
rules:
  # It fills in the caBundle and the path.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: ["pumphouse"]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pumphouse-operator
  labels: {app.kubernetes.io/name: pumphouse-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pumphouse-operator}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: "pumphouse-system"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pumphouse-webhook
  labels: {app.kubernetes.io/name: pumphouse-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pumphouse-webhook}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: "pumphouse-system"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pumphouse-leader-election
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [pumphouse-operator]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pumphouse-leader-election
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pumphouse-leader-election}
subjects:
  - {kind: ServiceAccount, name: pumphouse-operator, namespace: "pumphouse-system"}
---
apiVersion: v1
kind: Service
metadata:
  name: pumphouse-webhook
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
spec:
  selector: {app.kubernetes.io/name: pumphouse-operator}
  ports:
    - {name: webhook, port: 443, targetPort: webhook, protocol: TCP}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pumphouse-operator
  namespace: "pumphouse-system"
  labels: {app.kubernetes.io/name: pumphouse-operator}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: pumphouse-operator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pumphouse-operator}
      annotations:
        # New settings make new pods.
        pumphouse.io/settings: "362ae40cd2e4b6ac"
    spec:
      serviceAccountName: pumphouse-operator
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: "pumphouse.local/pumphouse-operator:0.1.0"
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef: {name: pumphouse-settings}
          ports:
            - {name: health, containerPort: 8080}
            - {name: webhook, containerPort: 8443}
          startupProbe:
            httpGet: {path: /q/health/live, port: health}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 180
          livenessProbe:
            httpGet: {path: /q/health/live, port: health}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            limits:
              memory: 768Mi
            requests:
              cpu: 100m
              memory: 320Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: "pumphouse"
  labels: {app.kubernetes.io/name: pumphouse-operator}
webhooks:
  - name: validate.pumphouse.io
    admissionReviewVersions: [v1]
    # The operator adds a caBundle and a path. Set here, either would be drift.
    clientConfig:
      service: {name: pumphouse-webhook, namespace: "pumphouse-system", port: 443}
    # While the operator is down, applying still works, and errors show in status later.
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: 5
    rules:
      - apiGroups: [pumphouse.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [foreignservers, foreignstreams, pumps, sinkwriters, pumpruntimes]
        scope: Namespaced
