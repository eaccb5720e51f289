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
