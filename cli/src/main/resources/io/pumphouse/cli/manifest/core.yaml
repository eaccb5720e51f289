# What the API server itself checks, in the form of a CRD's schema. A title says in words what a pattern asks for.
parts:
  string: &string {type: string}
  strings: &strings {type: object, additionalProperties: *string}
  base64: &base64
    type: object
    additionalProperties:
      type: string
      title: base64; plain text goes in a Secret's stringData or a ConfigMap's data
      pattern: '^[\r\n]*+(?:(?:[A-Za-z0-9+/][\r\n]*+){4})*+(?:(?:[A-Za-z0-9+/][\r\n]*+){2}(?:[A-Za-z0-9+/]|=)[\r\n]*+=[\r\n]*+)?$'
  common: &common
    apiVersion: {}
    kind: {}
    metadata:
      type: object
      required: [name]
      properties:
        name:
          type: string
          maxLength: 253
          title: lower-case letters, digits, - and ., with a letter or digit at each end (in SQL, _ stands for -)
          pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
        namespace:
          type: string
          maxLength: 63
          title: lower-case letters, digits and -, with a letter or digit at each end
          pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$'
        labels:
          type: object
          additionalProperties:
            type: string
            maxLength: 63
            title: letters, digits, - _ and ., in quotes if YAML could read it as a boolean or a number
            pattern: '^([A-Za-z0-9]([-_.A-Za-z0-9]*[A-Za-z0-9])?)?$'
        annotations: *strings
        creationTimestamp: {}
        deletionGracePeriodSeconds: {}
        deletionTimestamp: {}
        finalizers: {}
        generateName: {}
        generation: {}
        managedFields: {}
        ownerReferences: {}
        resourceVersion: {}
        selfLink: {}
        uid: {}
Custom:
  type: object
  required: [metadata]
  properties:
    <<: *common
    status: {}
ConfigMap:
  type: object
  required: [metadata]
  properties:
    <<: *common
    data: *strings
    binaryData: *base64
    immutable: {type: boolean}
Secret:
  type: object
  required: [metadata]
  properties:
    <<: *common
    data: *base64
    stringData: *strings
    type: *string
    immutable: {type: boolean}
