# More room, and files that are kept compressed.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: alerts-prod
resources:
  - ../base
configMapGenerator:
  - name: archive
    behavior: merge
    literals: [FILE_COMPRESSION=GZIP]
patches:
  - patch: |
      apiVersion: pumphouse.io/v1alpha1
      kind: PumpRuntime
      metadata:
        name: default
      spec:
        storage: {size: 20Gi}
        resources:
          requests: {cpu: 500m, memory: 1Gi}
          limits: {memory: 1Gi}
