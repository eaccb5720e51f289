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
