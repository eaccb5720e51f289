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
