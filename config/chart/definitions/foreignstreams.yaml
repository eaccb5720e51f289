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
